// Syscalls for the heap, time and exit.
#pragma once

#include "soc/console.h"
#include "soc/syscalls/random.h"

namespace mipsoc {

void add_system_services(Services& services, const MemoryMap& map, Seed& seed, Console& console);

}  // namespace mipsoc
