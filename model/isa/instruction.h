// The columns of the instruction table, and where each operand sits in a machine word.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/isa/registers.h"

namespace mipsoc {

// clang-format off
enum class Field : uint8_t {
  none,
  rs, rt, rd,          // general registers
  fs, ft, fr, fd,      // floating-point registers
  fs_high,             // the high word of the double in fs
  fs2, ft2, fr2, fd2,  // an even/odd pair of them
  cc, set_cc,          // the condition flag that is tested; the one that a compare sets
  cp0,                 // a coprocessor 0 register
  shamt, simm, uimm, code,
  offset, index,       // written offset(rs), and rt(rs)
  ext_size, ins_size,  // of a bit field that starts at shamt
  hint, index_hint,    // of pref, and of prefx
  fcsr, user_local,    // always written $31, and $29
  near, far,           // a branch's label; a jump's label
  hi, lo, hilo, ra     // implied, so not in the word
};

// What the pipeline does with an instruction. The long operations are the latency classes.
enum class Type : uint8_t {
  alu,
  mul, div, fadd, fmul, fdiv,
  load, store,
  branch, jump, jump_register,
  system  // drains the pipeline and acts in WB
};
// clang-format on

constexpr bool uses_fpu(Type type) { return type >= Type::fadd && type <= Type::fdiv; }

using Fields = std::array<Field, 3>;
using Syntax = std::array<Field, 4>;

struct Instruction {
  std::string_view name;
  uint32_t opcode;  // the word with every operand zero
  Syntax syntax;    // operands, in the order they are written
  Fields reads;     // become the operands A, B and C
  Fields writes;
  Type type = Type::alu;
  uint8_t alignment = 1;  // of a load's or store's address
  bool likely = false;    // a branch whose delay slot runs only if it is taken
  uint32_t ignored = 0;   // bits that compilers may set, and that mean nothing to this core
};

struct BitRange {
  unsigned shift = 0;
  unsigned width = 0;

  constexpr uint32_t mask() const { return ((1U << width) - 1) << shift; }
  constexpr uint32_t extract(uint32_t word) const { return (word & mask()) >> shift; }
  constexpr uint32_t place(uint32_t value) const { return (value << shift) & mask(); }
};

constexpr BitRange bits_of(Field field) {
  using enum Field;
  // clang-format off
  switch (field) {
    case rs: case fr: case fr2:                   return {21, 5};
    case rt: case ft: case ft2:
    case index: case hint:                        return {16, 5};
    case rd: case fs: case fs2: case fs_high:
    case cp0: case ext_size: case ins_size:
    case index_hint:                              return {11, 5};
    case fd: case fd2: case shamt:                return {6, 5};
    case cc:                                      return {18, 3};
    case set_cc:                                  return {8, 3};
    case simm: case uimm: case offset: case near: return {0, 16};
    case code:                                    return {6, 20};
    case far:                                     return {0, 26};
    default:                                      return {};
  }
  // clang-format on
}

constexpr bool is_float(Field field) { return field >= Field::fs && field <= Field::fd2; }
constexpr bool has_base(Field field) { return field == Field::offset || field == Field::index; }
constexpr bool is_pair(Field field) {
  return (field >= Field::fs2 && field <= Field::fd2) || field == Field::hilo;
}

// The register that a field of `word` names; for a pair, its first half.
constexpr Reg register_in(uint32_t word, Field field) {
  const auto number = static_cast<Reg>(bits_of(field).extract(word));
  switch (field) {
    case Field::hi: return reg::hi;
    case Field::lo:
    case Field::hilo: return reg::lo;
    case Field::ra: return reg::ra;
    case Field::user_local: return reg::user_local;
    case Field::fs_high: return reg::f0 + (number | 1);
    case Field::cc:
    case Field::set_cc: return reg::flag0 + number;
    default: return is_float(field) ? reg::f0 + number : number;
  }
}

}  // namespace mipsoc
