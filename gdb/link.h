// The two ways in which GDB reaches us. Each counts as closed once a stop is requested.
#pragma once

#include <functional>
#include <memory>

#include "gdb/packets.h"

namespace mipsoc::gdb {

std::unique_ptr<Link> standard_streams();

// Waits for GDB on 127.0.0.1, after it has told `listening` of the port: 0 is any that is free.
// Throws Failure.
std::unique_ptr<Link> accept_on(uint16_t port, const std::function<void(uint16_t)>& listening);

}  // namespace mipsoc::gdb
