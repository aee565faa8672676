#include "soc/bus.h"

#include "soc/transaction.h"

namespace mipsoc {

Bus::Bus(const sc_core::sc_module_name& name) : sc_module(name) {
  from_cpu.register_b_transport(this, &Bus::b_transport);
  from_cpu.register_transport_dbg(this, &Bus::transport_dbg);
  from_cpu.register_get_direct_mem_ptr(this, &Bus::get_direct_mem_ptr);
}

void Bus::attach(AddressRange range, tlm::tlm_target_socket<>& target) {
  targets_.bind(target);
  ranges_.push_back(range);
}

int Bus::decode(tlm::tlm_generic_payload& transaction) const {
  const auto address = static_cast<uint32_t>(transaction.get_address());
  for (size_t i = ranges_.size(); i-- > 0;) {
    if (!ranges_[i].contains(address)) continue;
    transaction.set_address(address - ranges_[i].base);
    return static_cast<int>(i);
  }
  return -1;
}

void Bus::b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
  const int target = decode(transaction);
  if (target < 0) return transaction.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  targets_[target]->b_transport(transaction, delay);
}

// A long access may span several targets.
unsigned Bus::transport_dbg(tlm::tlm_generic_payload& transaction) {
  const auto address = static_cast<uint32_t>(transaction.get_address());
  const std::span bytes(transaction.get_data_ptr(), transaction.get_data_length());
  unsigned done = 0;
  while (done < bytes.size()) {
    const uint32_t here = address + done;
    size_t count = bytes.size() - done;
    for (const AddressRange& range : ranges_) {
      if (range.base > here) count = std::min<size_t>(count, range.base - here);
    }
    prepare(transaction, here, bytes.subspan(done, count), transaction.is_write());
    const int target = decode(transaction);
    const unsigned moved = target < 0 ? 0 : targets_[target]->transport_dbg(transaction);
    if (moved == 0) break;
    done += moved;
  }
  return done;
}

bool Bus::get_direct_mem_ptr(tlm::tlm_generic_payload& transaction, tlm::tlm_dmi& dmi) {
  const int target = decode(transaction);
  if (target < 0 || !targets_[target]->get_direct_mem_ptr(transaction, dmi)) return false;
  const uint32_t base = ranges_[static_cast<size_t>(target)].base;
  dmi.set_start_address(dmi.get_start_address() + base);
  dmi.set_end_address(dmi.get_end_address() + base);
  return true;
}

}  // namespace mipsoc
