// Whose rules a program follows, in the few places where MARS departs from the architecture.
#pragma once

#include <cstdint>

namespace mipsoc {

enum class Isa : uint8_t { mars, mips32r2 };

}  // namespace mipsoc
