// A program's instructions, numbered from 0 in address order, and what to call each.
#pragma once

#include "assembler/code_names.h"
#include "model/isa/decoded.h"

namespace mipsoc {

class Listing {
 public:
  struct Entry {
    Decoded decoded;
    uint32_t file = 0;
    uint32_t line = 0;  // 0 if there is no source; for a macro's body, the line that used it
  };

  // `program` must outlive it.
  explicit Listing(const Program& program);

  const Program& program() const { return program_; }
  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }
  const Entry& operator[](uint32_t number) const { return entries_[number]; }

  // The last entry is no instruction, and stands for every address that has none.
  uint32_t number_at(uint32_t pc) const {
    for (const Block& block : blocks_) {
      if (block.range.contains(pc)) return block.first + (pc - block.range.base) / 4;
    }
    return size() - 1;
  }

  // Compiled code without source lines, such as the C library's.
  bool is_library(uint32_t number) const {
    return program_.compiled() && entries_[number].line == 0;
  }

  // These are valid UTF-8 on one line.
  const std::string& file_label(size_t file) const { return file_labels_[file]; }
  std::string text(uint32_t number) const;       // "bne $t0, $zero, loop"
  std::string place(uint32_t number) const;      // "line 4", "lib.asm:4" or "strlen+0x1c"
  std::string source(uint32_t number) const;     // without its indent
  std::string label_at(uint32_t address) const;  // or else as CodeNames::place()

  // "$t0", or "$8" if that is how the instruction's line spells it, as exercises do.
  std::string register_text(uint32_t number, Reg r) const;

 private:
  struct Block {
    AddressRange range;
    uint32_t first = 0;
  };

  const Program& program_;
  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
  std::vector<std::string> file_labels_;
  CodeNames labels_{program_};
};

}  // namespace mipsoc
