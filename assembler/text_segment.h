// Places instructions as they are read, and encodes them once every label is known.
#pragma once

#include "assembler/expansion.h"
#include "assembler/options.h"
#include "assembler/symbol_table.h"

namespace mipsoc {

class TextSegment {
 public:
  TextSegment(const AssemblerOptions& options, const SymbolTable& symbols, Diagnostics& diagnostics)
      : options_(options),
        map_(options.map),
        dialect_{map_.compact(), options.delay_slot},
        symbols_(symbols),
        diagnostics_(diagnostics) {}

  // Advances `counter` past the instruction.
  void add(const Forms& forms, Tokens statement, const MacroCall* call, uint32_t& counter);

  void finish(Program& program);

 private:
  struct Placed {
    Statement statement;
    const Form* form = nullptr;
    std::vector<Operand> operands;
    SymbolTable::Scope scope = 0;
    const MacroCall* call = nullptr;
    bool out_of_reach = false;
  };

  void check_room(const Statement& statement) const;
  void sort();
  void resolve_labels();
  bool reaches(const Placed& placed);
  void add_stubs();
  Placed make_stub(Placed& branch, uint32_t address);
  void encode(const Placed& placed);
  void emit(const Placed& placed, Program& program);

  const AssemblerOptions& options_;
  const MemoryMap& map_;
  Dialect dialect_;
  const SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  std::vector<Placed> placed_;
  std::vector<uint32_t> words_;  // of the latest expansion
};

}  // namespace mipsoc
