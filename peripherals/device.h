// A base for a course's own memory-mapped devices, in SystemC.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <algorithm>

#include "peripherals/register_bytes.h"
#include "peripherals/transaction.h"

namespace mipsoc {

// A device raises it. The CPU lowers it as it takes the interrupt.
using InterruptRequest = sc_core::sc_signal<bool, sc_core::SC_UNCHECKED_WRITERS>;

// Its registers are bytes, little-endian. The CPU runs ahead of sc_time_stamp() by `delay`, so
// whatever an access sets off is notified with that delay added.
class Device : public sc_core::sc_module, protected RegisterBytes {
 public:
  tlm_utils::simple_target_socket<Device> socket{"socket"};

  uint32_t size() const { return static_cast<uint32_t>(bytes.size()); }

 protected:
  // The bytes that a load or store touches.
  struct Access {
    uint32_t offset;
    uint32_t size;
    sc_core::sc_time delay;

    bool touches(uint32_t byte) const { return byte - offset < size; }
  };

  // After the first, loads of the leading `quiet_bytes` must need no on_load(). The CPU then polls
  // them directly, at full speed.
  Device(const sc_core::sc_module_name& name, uint32_t size, uint32_t quiet_bytes = 0)
      : sc_module(name), quiet_bytes_(quiet_bytes) {
    bytes.resize(size);
    socket.register_get_direct_mem_ptr(this, &Device::get_direct_mem_ptr);
    socket.register_b_transport(this, &Device::b_transport);
    socket.register_transport_dbg(this, &Device::peek);
  }

  // Each is called after the bytes have been copied.
  virtual void on_load(const Access& /*access*/) {}
  virtual void on_store(const Access& /*access*/) {}

 private:
  void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
    if (!admit(transaction, size())) return;
    const Access access{static_cast<uint32_t>(transaction.get_address()), peek(transaction), delay};
    if (transaction.is_write()) {
      std::copy_n(transaction.get_data_ptr(), access.size, &bytes[access.offset]);
      on_store(access);
    } else {
      on_load(access);
      transaction.set_dmi_allowed(access.offset < quiet_bytes_);
    }
  }

  bool get_direct_mem_ptr(tlm::tlm_generic_payload& transaction, tlm::tlm_dmi& dmi) {
    const bool quiet = transaction.get_address() < quiet_bytes_;
    dmi.set_start_address(quiet ? 0 : quiet_bytes_);
    dmi.set_end_address((quiet ? quiet_bytes_ : size()) - 1);
    return answer_dmi(transaction, dmi, quiet ? bytes.data() : nullptr, false);
  }

  // A debugger can read the registers, but not write them.
  unsigned peek(tlm::tlm_generic_payload& transaction) {
    const auto count = static_cast<unsigned>(data_within(transaction, size()).size());
    if (transaction.is_read() && count > 0) {
      std::copy_n(&bytes[transaction.get_address()], count, transaction.get_data_ptr());
    }
    return count;
  }

  uint32_t quiet_bytes_;
};

}  // namespace mipsoc
