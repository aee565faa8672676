// The text of programs/c/mipsoc.h and mipsoc.c.
#pragma once

#include <string_view>

namespace mipsoc {

extern const std::string_view runtime_header, runtime_source;

}  // namespace mipsoc
