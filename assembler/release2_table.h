// The shorter ways in which GNU's assembler and SPIM write what MARS lacks. The rows are written as
// in pseudo_table.h.
#pragma once

#include "assembler/pseudo_table.h"
#include "model/isa/instruction_table.h"

namespace mipsoc::pseudo {

constexpr std::string_view other_comparisons =
    "c.f.s c.f.d c.un.s c.un.d c.ueq.s c.ueq.d c.ult.s c.ult.d c.ule.s c.ule.d c.sf.s c.sf.d "
    "c.ngle.s c.ngle.d c.ngl.s c.ngl.d c.nge.s c.nge.d c.ngt.s c.ngt.d";

// These set a hint that the core ignores, so they are no rows of its own table.
constexpr Instruction with_barrier(std::string_view name, Op plain) {
  Instruction row = instruction_table[plain];
  row.name = name;
  row.opcode |= table::barrier_hint;
  return row;
}
inline constexpr std::array barrier_jumps = {with_barrier("jr.hb", op("jr")),
                                             with_barrier("jalr.hb", op("jalr"))};

// clang-format off
// SPIM's dialect has these too.
inline constexpr auto shared_release2_rows = std::to_array<Pseudo>({
    {other_comparisons, "fs, ft", "op 0, fs, ft", basic},
    {"pref", "shamt, (base)",     "op n, 0(base)"},
    {"ssnop", "",                 "sll $zero, $zero, 1", basic},
});

inline constexpr auto release2_rows = std::to_array<Pseudo>({
    {"c.olt.s c.olt.d c.ole.s c.ole.d c.seq.s c.seq.d", "fs, ft", "op 0, fs, ft", basic},
    {"bc1fl bc1tl", "label",                 "op 0, label", basic},
    {"beqzl=beql bnezl=bnel", "rs, label",   "op rs, $zero, label"},
    {"bal", "label",                         "bgezal $zero, label"},
    {"jalr.hb", "rs",                        "op $ra, rs", basic},
    {"rotr", "rd, rs, rt",                   "rotrv rd, rs, rt"},
    {"synci", "(base)",                      "op 0(base)"},
    {"ehb", "",                              "sll $zero, $zero, 3", basic},
});
// clang-format on

}  // namespace mipsoc::pseudo
