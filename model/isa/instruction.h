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
  rs, rt, rd,       // general registers
  fs, ft, fd,       // floating-point registers
  fs2, ft2, fd2,    // the same, naming an even/odd pair
  cc, set_cc,       // the condition flag that is tested; the one that a compare sets
  cp0,              // a coprocessor 0 register
  shamt, simm, uimm, code,
  offset,           // written offset(rs)
  near, far,        // a branch's label; a jump's label
  hi, lo, hilo, ra  // implied, so not in the word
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

using Fields = std::array<Field, 3>;

struct Instruction {
  std::string_view name;
  uint32_t opcode;  // the word with every operand zero
  Fields syntax;    // operands, in the order they are written
  Fields reads;     // become the operands A, B and C
  Fields writes;
  Type type = Type::alu;
  uint8_t alignment = 1;  // of a load's or store's address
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
    case rs:                                      return {21, 5};
    case rt: case ft: case ft2:                   return {16, 5};
    case rd: case fs: case fs2: case cp0:         return {11, 5};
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
    case Field::cc:
    case Field::set_cc: return reg::flag0 + number;
    default: return is_float(field) ? reg::f0 + number : number;
  }
}

}  // namespace mipsoc
