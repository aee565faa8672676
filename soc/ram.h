// Memory that starts as zeros. The host commits a page only when it is touched.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstdlib>
#include <memory>

namespace mipsoc {

class Ram : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Ram> socket{"socket"};

  Ram(const sc_core::sc_module_name& name, uint32_t size);

 private:
  void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& transaction);
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& transaction, tlm::tlm_dmi& dmi);

  uint32_t size_;
  std::unique_ptr<uint8_t, decltype(&std::free)> bytes_;
};

}  // namespace mipsoc
