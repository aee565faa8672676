#include "soc/ram.h"

#include <algorithm>

namespace mipsoc {

Ram::Ram(const sc_core::sc_module_name& name, uint32_t size)
    : sc_module(name), size_(size), bytes_(static_cast<uint8_t*>(std::calloc(size, 1)), std::free) {
  if (!bytes_) throw std::bad_alloc();
  socket.register_b_transport(this, &Ram::b_transport);
  socket.register_transport_dbg(this, &Ram::transport_dbg);
  socket.register_get_direct_mem_ptr(this, &Ram::get_direct_mem_ptr);
}

void Ram::b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& /*delay*/) {
  const bool whole = transport_dbg(transaction) == transaction.get_data_length();
  transaction.set_response_status(whole ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

unsigned Ram::transport_dbg(tlm::tlm_generic_payload& transaction) {
  const auto offset = static_cast<uint32_t>(transaction.get_address());
  const unsigned count = std::min(transaction.get_data_length(), size_ - offset);
  if (transaction.is_write()) {
    std::copy_n(transaction.get_data_ptr(), count, bytes_.get() + offset);
  } else {
    std::copy_n(bytes_.get() + offset, count, transaction.get_data_ptr());
  }
  return count;
}

bool Ram::get_direct_mem_ptr(tlm::tlm_generic_payload& /*transaction*/, tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(bytes_.get());
  dmi.set_start_address(0);
  dmi.set_end_address(size_ - 1);
  dmi.allow_read_write();
  return true;
}

}  // namespace mipsoc
