// What SPIM and mipsy take beyond MARS. The rows are written as in pseudo_table.h.
#pragma once

#include "assembler/pseudo_table.h"

namespace mipsoc::pseudo {

// Machine instructions that MARS lacks, beside release2_table.h's comparisons.
constexpr std::string_view spim_instructions = "wsbh sync pref";

constexpr std::string_view three_operands =
    "add addi addu addiu sub subi subu subiu and andi or ori xor xori nor mul mulo mulou rem remu "
    "mod modu slt slti sltu sltiu seq sne sge sgeu sgt sgtu sle sleu";
constexpr std::string_view shifts = "sll srl sra sllv srlv srav rol ror rotr rotrv";
constexpr std::string_view comparing_branches = "beq bne blt bltu ble bleu bgt bgtu bge bgeu";

// clang-format off
// These come before MARS's rows.
inline constexpr auto spim_first_rows = std::to_array<Pseudo>({
    // SPIM reads the target before it links.
    {"jal jalr", "ra",                        "move $at, $ra; jalr $at"},
    // It lets a double stand at any word, and its stack is aligned to no more.
    {"l.d=lwc1 s.d=swc1", "fs2, (stack)",     "op fs2, 0(stack); op fs2+1, 4(stack)"},
    {"l.d=lwc1 s.d=swc1", "fs2, simm(stack)", "op fs2, n(stack); op fs2+1, n+4(stack)"},
});

inline constexpr auto spim_rows = std::to_array<Pseudo>({
    // A constant for a register, and a register for a constant
    {"slt=slti sltu=sltiu", "rd, rs, simm",               "op rd, rs, n"},
    {"slt slti=slt sltu sltiu=sltu and or xor nor", "rd, rs, imm", "load-at n; op rd, rs, $at"},
    {"addi=add addiu=addu subi=sub subiu=subu andi=and ori=or xori=xor slti=slt sltiu=sltu "
     "sll=sllv srl=srlv sra=srav rotr=ror rotrv=ror mod=rem modu=remu", "rd, rs, rt", "op rd, rs, rt"},
    {"sllv=sll srlv=srl srav=sra rotr=ror rotrv=ror", "rd, rs, shamt", "op rd, rs, n"},
    {"mod=rem modu=remu", "rd, rs, imm",                  "op rd, rs, n"},
    {"mult multu div divu teq tne tge tgeu tlt tltu", "rs, imm", "load-at n; op rs, $at"},
    {"mthi mtlo", "imm",                                  "load-at n; op $at"},
    {"not", "rd, imm",                                    "load-at n; not rd, $at"},
    {"lui", "rd, simm",                                   "lui rd, lower:n"},
    {three_operands, "rd, imm, rt",                       "load-at n; op rd, $at, rt"},
    {"div divu sll srl sra sllv srlv srav", "rd, imm, rt", "load-at n; op rd, $at, rt"},
    {comparing_branches, "imm, rt, label",                "load-at n; op $at, rt, label"},

    // A label for a constant
    {"li", "rd, address",                                 "lui $at, upper:n; ori rd, $at, lower:n"},
    {"add addi addu addiu sub subu", "rd, rs, address",   "wide-at n; op rd, rs, $at"},
    {"add addi addu addiu sub subu", "rd, pointer",       "wide-at n; op rd, rd, $at"},
    {comparing_branches, "rs, address, label",            "wide-at n; op rs, $at, label"},

    // The first source left out
    {three_operands, "rd, rt",                            "op rd, rd, rt"},
    {three_operands, "rd, imm",                           "op rd, rd, n"},
    {shifts, "rd, rt",                                    "op rd, rd, rt"},
    {shifts, "rd, shamt",                                 "op rd, rd, n"},
    {"abs neg negu not clo clz seb seh zeb zeh wsbh", "rd",     "op rd, rd"},

    // Jumps
    {"j=jr jal=jalr", "rs",                               "op rs"},
    {"jal", "rd, rs",                                     "jalr rd, rs"},
    {"bal", "label",                                      "bgezal $zero, label"},

    // Floating point. A real has become its bits, and a double's low word comes first.
    {"li.s", "fd, imm",                                   "load-at n; mtc1 $at, fd"},
    {"li.d", "fs2, imm, imm2",                            "li.s fs2, n; li.s fs2+1, imm2"},
    {"c.olt.s=c.lt.s c.olt.d=c.lt.d c.ole.s=c.le.s c.ole.d=c.le.d c.seq.s=c.eq.s c.seq.d=c.eq.d",
     "fs, ft", "op fs, ft"},
    {"c.olt.s=c.lt.s c.olt.d=c.lt.d c.ole.s=c.le.s c.ole.d=c.le.d c.seq.s=c.eq.s c.seq.d=c.eq.d",
     "flag, fs, ft", "op flag, fs, ft"},

    // mipsy's own
    {"copy", "rd, rs",                                    "move rd, rs"},
    {"incr", "rd",                                        "addiu rd, rd, 1"},
    {"decr", "rd",                                        "addiu rd, rd, -1"},
    {"push", "rs",                                        "addiu $sp, $sp, -4; sw rs, 0($sp)"},
    {"pop", "rd",                                         "lw rd, 0($sp); addiu $sp, $sp, 4"},
    {"begin", "",                                         "push $fp; move $fp, $sp"},
    {"end", "",                                           "addiu $sp, $fp, 4; lw $fp, 0($fp)"},
    {"zeb", "rd, rs",                                     "andi rd, rs, 255"},
    {"zeh", "rd, rs",                                     "andi rd, rs, 65535"},
    {"seb", "rd, rs",                                     "sll rd, rs, 24; sra rd, rd, 24"},
    {"seh", "rd, rs",                                     "sll rd, rs, 16; sra rd, rd, 16"},
});
// clang-format on

}  // namespace mipsoc::pseudo
