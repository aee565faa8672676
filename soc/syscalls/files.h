// Syscalls 13 to 16.
#pragma once

#include "soc/file_system.h"
#include "soc/syscalls/console.h"

namespace mipsoc {

void add_file_services(Services& services, FileSystem& files, Console& console,
                       ConsoleInput& input);

}  // namespace mipsoc
