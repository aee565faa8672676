// What the build puts into the binary.
#pragma once

#include <string_view>

namespace mipsoc {

extern const std::string_view runtime_header, runtime_source;  // programs/c/mipsoc.h and mipsoc.c
extern const std::string_view host_triplet;  // "x86_64-linux-gnu", on Debian and its like

}  // namespace mipsoc
