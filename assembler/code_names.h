// What a person would call an address.
#pragma once

#include <map>

#include "assembler/program.h"

namespace mipsoc {

// A C++ name without its types: "std::vector::push_back". Any other is unchanged.
std::string plain_name(const std::string& symbol);

class CodeNames {
 public:
  // `program` must outlive it.
  explicit CodeNames(const Program& program);

  std::optional<std::string> at(uint32_t address) const;

  // For want of a line: "strlen+0x1c" in compiled code, or else the address in hex.
  std::string place(uint32_t address) const;

 private:
  const Program& program_;
  std::map<uint32_t, const Symbol*> symbols_;
};

}  // namespace mipsoc
