// Filling in a TLM-2.0 generic payload.
#pragma once

#include <span>
#include <tlm>

namespace mipsoc {

inline void prepare(tlm::tlm_generic_payload& transaction, uint32_t address,
                    std::span<uint8_t> bytes, bool write) {
  transaction.set_command(write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  transaction.set_address(address);
  transaction.set_data_ptr(bytes.data());
  transaction.set_data_length(static_cast<unsigned>(bytes.size()));
  transaction.set_streaming_width(static_cast<unsigned>(bytes.size()));
  transaction.set_dmi_allowed(false);
  transaction.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

}  // namespace mipsoc
