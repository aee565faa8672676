// Keeps a compiler from every file but its own and those in one folder, whatever the source asks of
// it. The kernel's Landlock does that, and needs no privilege.
#pragma once

#include <string>

namespace mipsoc {

// Throws Failure if this kernel cannot.
void require_confinement();

// For this process and all that it starts. It may read and write in `folder`, and read and run the
// toolchain of the driver at `compiler`, the host's shared libraries and /bin/sh. It keeps no open
// file beyond the standard three once it runs a program. Throws std::system_error.
void confine_to(const std::string& folder, const std::string& compiler);

}  // namespace mipsoc
