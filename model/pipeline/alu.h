// What each instruction computes in EX.
#pragma once

#include "model/pipeline/branch_unit.h"
#include "model/pipeline/fpu.h"

namespace mipsoc {

struct AluOutput {
  AluOutput(uint64_t value) : result(value) {}  // implicit, so that a meaning fits on a line

  uint64_t result;  // of a load or store, the address
  Exception exception = Exception::none;
  bool write_cancelled = false;
  uint8_t fpu_flags = 0;
};

inline AluOutput alu(Op code, const Operands& in, const Cp0& cp0) {
  const auto s = [&](size_t n) { return std::bit_cast<float>(in.word(n)); };
  const auto d = [&](size_t n) { return std::bit_cast<double>(in.pair(n)); };
  const auto w = [&](size_t n) { return static_cast<double>(static_cast<int32_t>(in.word(n))); };
  const auto product = [&] {
    return static_cast<uint64_t>(int64_t{in.signed_a()} * in.signed_b());
  };
  const auto unsigned_product = [&] { return uint64_t{in.a()} * in.b(); };
  const auto raise_if = [](bool condition, Exception exception, uint32_t result) {
    AluOutput out = result;
    if (condition) out.exception = exception;
    return out;
  };
  const auto trap_if = [&](bool condition) { return raise_if(condition, Exception::trap, 0); };
  const auto checked = [&](int64_t sum) {
    return raise_if(sum != static_cast<int32_t>(sum), Exception::overflow,
                    static_cast<uint32_t>(sum));
  };
  const auto write_nothing = [] {
    AluOutput out = 0;
    out.write_cancelled = true;
    return out;
  };
  // In 64 bits, so that the most negative number can be divided by -1.
  const auto divide = [&](int64_t a, int64_t b) -> AluOutput {
    if (b == 0) return write_nothing();
    return static_cast<uint64_t>(a % b) << 32 | static_cast<uint32_t>(a / b);
  };

  const auto bits_below = [](uint32_t n) { return static_cast<uint32_t>((uint64_t{1} << n) - 1); };
  const uint32_t lowest_bit = in.imm() % 32, bits = in.imm() / 32 + 1;  // of ext and ins

  Fpu fpu(cp0);
  const auto real = [&](auto value) {
    AluOutput out = raw_bits(value);
    out.fpu_flags = fpu.flags();
    return out;
  };

  // clang-format off
  switch (code) {
    case op("add"):   return checked(int64_t{in.signed_a()} + in.signed_b());
    case op("addi"):  return checked(int64_t{in.signed_a()} + in.signed_imm());
    case op("sub"):   return checked(int64_t{in.signed_a()} - in.signed_b());
    case op("addu"):  return in.a() + in.b();
    case op("addiu"): return in.a() + in.imm();
    case op("subu"):  return in.a() - in.b();
    case op("and"):   return in.a() & in.b();
    case op("andi"):  return in.a() & in.imm();
    case op("or"):    return in.a() | in.b();
    case op("ori"):   return in.a() | in.imm();
    case op("xor"):   return in.a() ^ in.b();
    case op("xori"):  return in.a() ^ in.imm();
    case op("nor"):   return ~(in.a() | in.b());
    case op("slt"):   return in.signed_a() < in.signed_b();
    case op("slti"):  return in.signed_a() < in.signed_imm();
    case op("sltu"):  return in.a() < in.b();
    case op("sltiu"): return in.a() < in.imm();
    case op("lui"):   return in.imm() << 16;
    case op("sll"):   return in.a() << in.imm();
    case op("sllv"):  return in.a() << (in.b() % 32);
    case op("srl"):   return in.a() >> in.imm();
    case op("srlv"):  return in.a() >> (in.b() % 32);
    case op("sra"):   return static_cast<uint32_t>(in.signed_a() >> in.imm());
    case op("srav"):  return static_cast<uint32_t>(in.signed_a() >> (in.b() % 32));
    case op("rotr"):  return std::rotr(in.a(), static_cast<int>(in.imm()));
    case op("rotrv"): return std::rotr(in.a(), static_cast<int>(in.b() % 32));
    case op("seb"):   return static_cast<uint32_t>(static_cast<int8_t>(in.a()));
    case op("seh"):   return static_cast<uint32_t>(static_cast<int16_t>(in.a()));
    case op("wsbh"):  return (in.a() & 0x00ff00ff) << 8 | (in.a() >> 8 & 0x00ff00ff);
    case op("ext"):   return in.a() >> lowest_bit & bits_below(bits);
    case op("ins"): {
      const uint32_t field = bits_below(bits) & ~bits_below(lowest_bit);
      return (in.a() << lowest_bit & field) | (in.b() & ~field);
    }
    case op("clz"):   return static_cast<uint32_t>(std::countl_zero(in.a()));
    case op("clo"):   return static_cast<uint32_t>(std::countl_one(in.a()));

    case op("movz"): case op("movf"): case op("movz.s"): case op("movf.s"):
      return in.word(1) == 0 ? in.word(0) : in.word(2);
    case op("movn"): case op("movt"): case op("movn.s"): case op("movt.s"):
      return in.word(1) != 0 ? in.word(0) : in.word(2);
    case op("movz.d"): case op("movf.d"): return in.word(1) == 0 ? in.pair(0) : in.pair(2);
    case op("movn.d"): case op("movt.d"): return in.word(1) != 0 ? in.pair(0) : in.pair(2);
    case op("mfhi"): case op("mflo"): case op("mfc1"): case op("mov.s"): return in.word(0);
    case op("mthi"): case op("mtlo"): case op("mtc1"): case op("mtc0"):
    case op("mfhc1"): case op("mthc1"): case op("ctc1"): case op("rdhwr"): return in.a();
    case op("mov.d"): return in.pair(0);
    case op("cfc1"):  return cp0.fcsr.bits;
    case op("mfc0"):  return cp0.read(in.imm());

    case op("mul"):
    case op("mult"):  return product();
    case op("multu"): return unsigned_product();
    case op("madd"):  return in.pair(2) + product();
    case op("maddu"): return in.pair(2) + unsigned_product();
    case op("msub"):  return in.pair(2) - product();
    case op("msubu"): return in.pair(2) - unsigned_product();
    case op("div"):   return divide(in.signed_a(), in.signed_b());
    case op("divu"):  return divide(in.a(), in.b());

    case op("jal"): case op("jalr"): case op("bltzall"): case op("bgezall"): return in.link;
    case op("bltzal"): case op("bgezal"):
      return cp0.isa != Isa::mars || branch_taken(code, in) ? in.link : write_nothing();

    case op("tge"):   return trap_if(in.signed_a() >= in.signed_b());
    case op("tgei"):  return trap_if(in.signed_a() >= in.signed_imm());
    case op("tgeu"):  return trap_if(in.a() >= in.b());
    case op("tgeiu"): return trap_if(in.a() >= in.imm());
    case op("tlt"):   return trap_if(in.signed_a() < in.signed_b());
    case op("tlti"):  return trap_if(in.signed_a() < in.signed_imm());
    case op("tltu"):  return trap_if(in.a() < in.b());
    case op("tltiu"): return trap_if(in.a() < in.imm());
    case op("teq"):   return trap_if(in.a() == in.b());
    case op("teqi"):  return trap_if(in.a() == in.imm());
    case op("tne"):   return trap_if(in.a() != in.b());
    case op("tnei"):  return trap_if(in.a() != in.imm());
    case op("break"): return raise_if(true, Exception::breakpoint, 0);

    case op("add.s"):     return real(fpu.add(s(0), s(1)));
    case op("add.d"):     return real(fpu.add(d(0), d(1)));
    case op("sub.s"):     return real(fpu.add(s(0), -s(1)));
    case op("sub.d"):     return real(fpu.add(d(0), -d(1)));
    case op("mul.s"):     return real(fpu.multiply(s(0), s(1)));
    case op("mul.d"):     return real(fpu.multiply(d(0), d(1)));
    case op("div.s"):     return real(fpu.divide(s(0), s(1)));
    case op("div.d"):     return real(fpu.divide(d(0), d(1)));
    case op("sqrt.s"):    return real(fpu.root(s(0)));
    case op("sqrt.d"):    return real(fpu.root(d(0)));
    case op("recip.s"):   return real(fpu.divide(1.0F, s(0)));
    case op("recip.d"):   return real(fpu.divide(1.0, d(0)));
    case op("rsqrt.s"):   return real(fpu.divide(1.0F, fpu.root(s(0))));
    case op("rsqrt.d"):   return real(fpu.divide(1.0, fpu.root(d(0))));
    case op("madd.s"):    return real(fpu.add(fpu.multiply(s(0), s(1)), s(2)));
    case op("madd.d"):    return real(fpu.add(fpu.multiply(d(0), d(1)), d(2)));
    case op("msub.s"):    return real(fpu.add(fpu.multiply(s(0), s(1)), -s(2)));
    case op("msub.d"):    return real(fpu.add(fpu.multiply(d(0), d(1)), -d(2)));
    case op("nmadd.s"):   return real(-fpu.add(fpu.multiply(s(0), s(1)), s(2)));
    case op("nmadd.d"):   return real(-fpu.add(fpu.multiply(d(0), d(1)), d(2)));
    case op("nmsub.s"):   return real(-fpu.add(fpu.multiply(s(0), s(1)), -s(2)));
    case op("nmsub.d"):   return real(-fpu.add(fpu.multiply(d(0), d(1)), -d(2)));
    case op("round.w.s"): return real(fpu.to_word(s(0), Rounding::nearest));
    case op("round.w.d"): return real(fpu.to_word(d(0), Rounding::nearest));
    case op("trunc.w.s"): return real(fpu.to_word(s(0), Rounding::to_zero));
    case op("trunc.w.d"): return real(fpu.to_word(d(0), Rounding::to_zero));
    case op("ceil.w.s"):  return real(fpu.to_word(s(0), Rounding::up));
    case op("ceil.w.d"):  return real(fpu.to_word(d(0), Rounding::up));
    case op("floor.w.s"): return real(fpu.to_word(s(0), Rounding::down));
    case op("floor.w.d"): return real(fpu.to_word(d(0), Rounding::down));
    case op("cvt.w.s"):   return real(fpu.to_word(s(0)));
    case op("cvt.w.d"):   return real(fpu.to_word(d(0)));
    case op("cvt.s.d"):   return real(fpu.convert<float>(d(0)));
    case op("cvt.s.w"):   return real(fpu.convert<float>(w(0)));
    case op("cvt.d.s"):   return real(fpu.convert<double>(s(0)));
    case op("cvt.d.w"):   return real(w(0));
    case op("abs.s"):     return real(std::abs(s(0)));
    case op("abs.d"):     return real(std::abs(d(0)));
    case op("neg.s"):     return real(-s(0));
    case op("neg.d"):     return real(-d(0));

    default: break;
  }
  // clang-format on

  const Instruction& row = instruction_table[code];
  if (row.writes[0] == Field::set_cc) {  // the last four bits of a comparison are its condition
    return real(is_pair(row.reads[0]) ? fpu.compare(d(0), d(1), row.opcode % 16)
                                      : fpu.compare(s(0), s(1), row.opcode % 16));
  }
  // The others do their work in another stage. Operand C of a load or store is its index, if any.
  return row.type == Type::load || row.type == Type::store ? in.a() + in.imm() + in.word(2) : 0;
}

}  // namespace mipsoc
