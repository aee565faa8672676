// The address decoder. A target sees addresses from the base of its range.
#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "model/isa/memory_map.h"

namespace mipsoc {

class Bus : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Bus> from_cpu{"from_cpu"};

  explicit Bus(const sc_core::sc_module_name& name);

  // Where ranges overlap, the later one answers.
  void attach(AddressRange range, tlm::tlm_target_socket<>& target);

  // Moves bytes without time or side effects. Returns how many it could.
  unsigned transport_dbg(tlm::tlm_generic_payload& transaction);

 private:
  void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay);
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& transaction, tlm::tlm_dmi& dmi);

  // Makes the address relative and returns the target's index, or -1.
  int decode(tlm::tlm_generic_payload& transaction) const;

  tlm_utils::multi_passthrough_initiator_socket<Bus> targets_{"targets"};
  std::vector<AddressRange> ranges_;
};

}  // namespace mipsoc
