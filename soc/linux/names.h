// The numbers of Linux's system calls.
#pragma once

#include <cstdint>
#include <string_view>

namespace mipsoc {

constexpr int32_t first_linux_call = 4000;

// Empty if Linux has no such call.
std::string_view linux_call_name(int32_t number);

int32_t linux_call_number(std::string_view name);

}  // namespace mipsoc
