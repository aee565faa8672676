#include "soc/ending.h"

#include <fmt/core.h>

#include "model/isa/encoding.h"
#include "peripherals/syscall.h"

namespace mipsoc {
namespace {

using Reason = Ending::Reason;

// "add $t0, $t1, $t2, where $t1 = 0x00000005 (5) and $t2 = ..."
std::string with_operands(uint32_t word, uint32_t pc, const RegisterFile& registers) {
  std::string text = disassemble(word, pc);
  const Instruction* row = identify(word);
  const char* separator = ", where";
  Reg previous = reg::zero;
  for (const Field field : row == nullptr ? Fields{} : row->reads) {
    const Reg r = register_in(word, field);
    if (r == reg::zero || r == previous || r >= reg::f0) continue;
    text += fmt::format("{} {} = {:#010x} ({})", separator, register_name(r), registers[r],
                        static_cast<int32_t>(registers[r]));
    separator = " and";
    previous = r;
  }
  return text;
}

constexpr uint32_t near = 0x10000;

bool is_below_stack(uint32_t address, const MemoryMap& map) {
  return map.stack.base - address - 1 < near;
}

// Its author did not choose the instructions.
std::string hint_for_c(const Halt& halt, uint32_t word, const MemoryMap& map) {
  constexpr uint32_t division_code = 7;
  const uint32_t code = halt.exception == Exception::trap ? word >> 6 & 0x3ff : word >> 16 & 0x3ff;
  switch (halt.exception) {
    case Exception::trap:
    case Exception::breakpoint: return code == division_code ? "that is a division by zero" : "";
    case Exception::load_address:
    case Exception::store_address:
      if (is_below_stack(halt.detail, map)) return "the stack has overflowed its 8 MiB";
      return halt.detail < near ? "a pointer is null" : "";
    default: return "";
  }
}

void explain_bad_access(Ending& ending, const Halt& halt, const Instruction& row,
                        const MemoryMap& map) {
  const uint32_t address = halt.detail;
  const char* access = halt.exception == Exception::load_address ? "load" : "store";
  if (map.is_data(address) && address % row.alignment != 0) {
    ending.cause = fmt::format("misaligned {}: address {:#010x} is not a multiple of {}", access,
                               address, row.alignment);
    ending.hint = "an index into words steps by 4, and a .space after strings needs .align 2";
    return;
  }
  ending.cause = fmt::format("bad {}: {}", access, describe_bad_address(address, map));
  if (is_below_stack(address, map)) {
    ending.hint = "the stack has overflowed; does a recursion lack its base case?";
  } else if (address < near && !map.compact()) {
    ending.hint = "the base register holds a small number, not an address; is an la missing?";
  }
}

void explain_exception(Ending& ending, const Halt& halt, uint32_t word, const MemoryMap& map) {
  switch (halt.exception) {
    case Exception::load_address:
    case Exception::store_address: return explain_bad_access(ending, halt, *identify(word), map);
    case Exception::overflow:
      ending.cause = "arithmetic overflow";
      ending.hint = "addu, addiu and subu wrap round instead";
      return;
    case Exception::breakpoint:
      ending.cause = "break instruction";
      ending.hint = "div and rem run one to stop a division by zero; mulo runs one on overflow";
      return;
    case Exception::trap: ending.cause = "trap"; return;
    case Exception::reserved_instruction:
      ending.cause =
          identify(word) == nullptr ? "undefined instruction" : "a double needs an even register";
      return;
    default:
      ending.cause = "an interrupt arrived, and there is no handler";
      ending.hint = fmt::format("write one at .ktext {:#010x}", map.exception_handler());
  }
}

}  // namespace

std::string_view name_of(Reason reason) {
  constexpr std::array<std::string_view, 8> names = {"exit",        "end-of-text",  "main-returned",
                                                     "fault",       "max-cycles",   "max-time",
                                                     "interrupted", "window-closed"};
  return names.at(static_cast<size_t>(reason));
}

bool ended_in_syscall(const Halt& halt, uint32_t word) {
  if (halt.reason != Halt::Reason::exception) return halt.reason == Halt::Reason::syscall;
  return halt.exception != Exception::interrupt &&
         identify(word) == &instruction_table[op("syscall")];
}

Ending explain(const Halt& halt, uint32_t word, const RegisterFile& registers, const Image& image) {
  const MemoryMap& map = image.map;
  const bool compiled = image.program_headers.has_value();
  Ending ending{Reason::fault, 0, halt.pc, {}, {}, word};
  const uint32_t next = halt.detail;
  if (halt.reason == Halt::Reason::exception) {
    explain_exception(ending, halt, word, map);
    if (compiled) ending.hint = hint_for_c(halt, word, map);
  } else if (halt.reason == Halt::Reason::main_returned) {
    ending.reason = Reason::main_returned;
  } else if (compiled && !image.word_at(next - 4)) {
    ending.cause = fmt::format("jump to {:#010x}, where no instruction stands", next);
    ending.hint =
        map.stack.contains(next)
            ? "code cannot run on the stack, so a nested function cannot be passed on"
            : "is a pointer to a function wrong, or has an array on the stack overflowed?";
  } else if (next % 4 == 0 && (map.is_text(next) || map.is_text(next - 4))) {
    ending.reason = Reason::end_of_text;
  } else {
    ending.cause = fmt::format("jump to {:#010x}, which is {}", next,
                               map.is_text(next) ? "not a multiple of 4" : "outside the text");
    ending.hint = "was $ra overwritten, or restored from the wrong place on the stack?";
  }
  if (ending.reason == Reason::fault && halt.exception != Exception::interrupt) {
    ending.cause += ", in " + with_operands(word, halt.pc, registers);
  }
  return ending;
}

}  // namespace mipsoc
