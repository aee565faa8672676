// An assembled program: its image, and what ties the image to the source.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "assembler/diagnostics.h"
#include "assembler/dialect.h"
#include "model/isa/image.h"
#include "model/isa/registers.h"

namespace mipsoc {

struct Symbol {
  std::string name;
  uint32_t address = 0;
  bool global = false;
  bool function = false;  // only an ELF file says so
  bool in_data = false;   // it stands in a data segment, whose addresses the text may share
};

// The machine words of one source instruction.
struct Statement {
  uint32_t address = 0;
  uint32_t words = 0;
  Location location;
  std::optional<Location> macro_call;  // the outermost use, if a macro produced it
  std::string_view mnemonic = {};      // as the tables spell it; of data, none

  uint32_t end() const { return address + 4 * words; }
};

// How a textbook's exercise is written, so that it can be shown in that way.
struct SnippetText {
  std::vector<std::string> lines;        // one for each instruction
  std::map<Reg, std::string> registers;  // "R1"
  std::map<Reg, Reg> float_homes;        // the pair in which an odd register is kept
  std::set<Reg> doubles;                 // the pairs that are read as one

  // The words that give a register, as the snippet names it, this integer or float.
  std::vector<std::pair<Reg, uint32_t>> words_for(Reg r, uint32_t value) const;
};

struct SourceLines {
  Sources sources;
  std::vector<Statement> statements;  // in address order
};

struct Program {
  Image image;
  mutable Sources sources;
  std::vector<Symbol> symbols;                // in source order
  mutable std::vector<Statement> statements;  // in address order
  Dialect dialect = Dialect::mars;
  SnippetText snippet = {};

  // Most runs of a compiled program show no line, so it has no sources or statements until
  // read_lines() or statement_at(). If `find_lines` gives none, they are its disassembly.
  std::shared_ptr<const SourceFile> elf = nullptr;
  std::function<SourceLines(const Program&)> find_lines = nullptr;
  bool compiled() const { return elf != nullptr; }
  void read_lines() const;

  const Statement* statement_at(uint32_t address) const;

  // The first of that name, so that no submission can hide a label of the harness before it.
  std::optional<uint32_t> address_of(std::string_view label) const;

  // A message about the instruction at `pc`, in the style of the assembler's.
  std::string render_at(uint32_t pc, Diagnostic::Severity severity, std::string message,
                        std::string hint = {}) const;
};

}  // namespace mipsoc
