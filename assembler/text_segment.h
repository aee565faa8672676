// Places instructions as they are read, and encodes them once every label is known.
#pragma once

#include "assembler/expansion.h"
#include "assembler/options.h"
#include "assembler/symbol_table.h"

namespace mipsoc {

// The branches whose stubs stand just before them, by their order in the source. A stub there moves
// what follows, so a program that turns out to need one is assembled again.
using InlineStubs = std::set<size_t>;

class TextSegment {
 public:
  TextSegment(const AssemblerOptions& options, const SymbolTable& symbols, Diagnostics& diagnostics,
              InlineStubs& inline_stubs)
      : options_(options),
        map_(options.map),
        context_{map_.short_addresses(), options.delay_slot},
        symbols_(symbols),
        diagnostics_(diagnostics),
        inline_stubs_(inline_stubs) {}

  // Advances `counter` past the instruction.
  void add(const Forms& forms, Tokens statement, const MacroCall* call, uint32_t& counter);

  // Makes room for data or padding, whose bytes will be in the image's pages.
  void add_data(uint32_t begin, uint32_t end, Location where);

  void finish(Program& program);

 private:
  struct Placed {
    Statement statement;
    const Form* form = nullptr;  // of data, none
    std::vector<Operand> operands;
    SymbolTable::Scope scope = 0;
    const MacroCall* call = nullptr;
    bool out_of_reach = false;
    size_t order = 0;
    std::optional<uint32_t> inline_stub = {};  // its address
  };

  void check_room(const Statement& statement) const;
  void sort();
  void resolve_labels();
  bool reaches(const Placed& placed);
  void add_stubs();
  Placed make_stub(const Placed& branch, std::string_view form, uint32_t address);
  void place(Placed placed, uint32_t& counter);
  void redirect(Placed& branch, uint32_t stub);
  void encode(const Placed& placed);
  bool names_data() const;
  void emit(const Placed& placed, Program& program);

  const AssemblerOptions& options_;
  const MemoryMap& map_;
  FormContext context_;
  const SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  InlineStubs& inline_stubs_;
  size_t added_ = 0;
  std::vector<Placed> placed_;
  std::vector<uint32_t> words_;  // of the latest expansion
};

}  // namespace mipsoc
