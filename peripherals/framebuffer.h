// Shows a range of memory, a word for each unit. Like a real one it scans memory when a picture is
// wanted, so drawing costs a program no more than any other store.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "peripherals/bitmap_settings.h"
#include "peripherals/frame.h"

namespace mipsoc {

class Framebuffer : public sc_core::sc_module {
 public:
  tlm_utils::simple_initiator_socket<Framebuffer> memory{"memory"};

  Framebuffer(const sc_core::sc_module_name& name, const BitmapSettings& settings)
      : sc_module(name), settings_(settings) {}

  // What lies past the end of memory is black.
  Frame scan() {
    Frame frame{settings_.width,
                settings_.height,
                settings_.width / settings_.unit_width,
                settings_.height / settings_.unit_height,
                {}};
    frame.colors.resize(static_cast<size_t>(frame.columns) * static_cast<size_t>(frame.rows));
    tlm::tlm_generic_payload transaction;
    transaction.set_read();
    transaction.set_address(settings_.base);
    transaction.set_data_ptr(reinterpret_cast<unsigned char*>(frame.colors.data()));
    transaction.set_data_length(static_cast<unsigned>(4 * frame.colors.size()));
    memory->transport_dbg(transaction);
    return frame;
  }

 private:
  BitmapSettings settings_;
};

}  // namespace mipsoc
