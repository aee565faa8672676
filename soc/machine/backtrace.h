// Finds the calls that led to an instruction of compiled code. The C library has no tables for
// that, so each function is followed on to its return, to see what it would restore.
#pragma once

#include <functional>

#include "model/isa/image.h"
#include "model/isa/registers.h"

namespace mipsoc {

using WordReader = std::function<uint32_t(uint32_t address)>;

// The address of each call, the latest first. The instruction at `pc` has not run. It never
// guesses: the list ends at a function that it cannot follow, or that would not return to a call.
std::vector<uint32_t> backtrace(const Image& image, uint32_t pc, const RegisterFile& registers,
                                const WordReader& read);

}  // namespace mipsoc
