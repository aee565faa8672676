// Labels. Each is local to its file unless .globl names it, and a local one hides a global one.
#pragma once

#include <array>
#include <unordered_map>

#include "assembler/operands.h"
#include "assembler/program.h"

namespace mipsoc {

class SymbolTable {
 public:
  using Scope = size_t;  // a file named on the command line, with what it includes

  // With `shared`, as in mipsy, a label that is found nowhere else may be any other file's.
  SymbolTable(const Sources& sources, bool shared) : sources_(sources), shared_(shared) {}

  void begin_file();
  Scope scope() const { return locals_.size() - 1; }

  void define(const Token& name, uint32_t address, bool in_data);
  void make_global(const Token& name);

  // Returns false, and does nothing, if the name is already global.
  bool define_external(const Token& name, uint32_t address);

  // Alignment carries this file's labels over the padding.
  void move_labels(uint32_t from, uint32_t to, bool in_data);

  // The operand's label plus its addend.
  uint32_t resolve(const Operand& operand, Scope scope) const;

  // In the current file.
  std::optional<uint32_t> defined_so_far(std::string_view name) const;

  std::vector<Symbol> symbols() const;

  // FILE:LINE.
  std::string place(Location where) const;

 private:
  struct Entry {
    std::string_view name;
    uint32_t address = 0;
    Location location;
    bool global = false;
    bool in_data = false;
  };
  using Names = std::unordered_map<std::string_view, Entry*>;

  SourceError duplicate(const Token& name, const Entry& earlier) const;
  std::string hint_for_undefined(std::string_view name, Scope scope) const;

  const Sources& sources_;
  bool shared_;
  std::deque<Entry> entries_;
  std::vector<Names> locals_;
  Names globals_;
  // Of the current file: its text, and its data.
  std::array<std::unordered_multimap<uint32_t, Entry*>, 2> by_address_;
};

}  // namespace mipsoc
