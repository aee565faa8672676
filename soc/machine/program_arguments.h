// Lays a program's arguments out on the stack, as MARS does, or for an ELF file as Linux does.
#pragma once

#include <string>
#include <vector>

#include "model/isa/image.h"

namespace mipsoc {

// argc, the pointers, a zero word and, from the top of the stack down, the strings. Linux also has
// the program's name before the arguments, and the environment and the auxiliary vector after them.
struct ArgumentBlock {
  ArgumentBlock(const std::vector<std::string>& arguments, const Image& image);

  uint32_t sp = 0;
  uint32_t pointers = 0;       // where the first argument's is
  std::vector<uint8_t> bytes;  // from `sp` up
};

}  // namespace mipsoc
