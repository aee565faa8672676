// Runs Release 2's instructions on awkward operands, in every rounding mode, and prints a digest of
// each one's results and FCSR. The argument is the number of trials.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 88172645463325252ULL, digest;

static uint32_t next(void) {
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return (uint32_t)(state >> 20);
}

// Runs of ones and zeros, at the ends of the range of exponents and round the limits of an int.
static uint64_t awkward(int fraction_bits, int exponent_bits) {
  const uint64_t all = (1ULL << fraction_bits) - 1;
  const int top = (1 << exponent_bits) - 1, bias = top / 2;
  const int exponents[] = {0,        1,       bias, bias + 30,  bias - fraction_bits,
                           bias / 2, top - 1, top,  bias - 126, bias + 127};
  const uint64_t fractions[] = {0,
                                all,
                                all >> next() % fraction_bits,
                                all << next() % fraction_bits,
                                1ULL << next() % fraction_bits,
                                state};
  const uint64_t exponent = (exponents[next() % 10] + (next() % 2 ? 0 : next() % 5 - 2)) & top;
  return ((uint64_t)(next() % 2) << exponent_bits | exponent) << fraction_bits |
         (fractions[next() % 6] & all);
}

static double any_d(void) {
  const uint64_t bits = awkward(52, 11);
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static float any_s(void) {
  const uint32_t bits = (uint32_t)awkward(23, 8);
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static void note(const void* bytes, size_t size) {
  uint64_t value = 0;
  memcpy(&value, bytes, size);
  digest = (digest ^ value) * 0x9e3779b97f4a7c15 + (digest >> 29);
}

#define TRIALS(text, ...)            \
  digest = 0;                        \
  for (int n = 0; n < trials; ++n) { \
    __VA_ARGS__                      \
  }                                  \
  printf("%-32.32s %016llx\n", text, (unsigned long long)digest);

// The cause bits of FCSR are left out.
#define REAL(Result, format, text)                                                         \
  TRIALS(text, Result r = 0; uint32_t fcsr = next() & 0xfe800007; __asm__ volatile(        \
             "ctc1 %1, $31\n" text "\ncfc1 %1, $31\nctc1 $0, $31" : "+&f"(r),              \
             "+&r"(fcsr) : "f"(any_##format()), "f"(any_##format()), "f"(any_##format())); \
         fcsr &= ~0x3f000; note(&r, sizeof r); note(&fcsr, sizeof fcsr);)
#define BOTH(name, operands) \
  REAL(float, s, name ".s " operands) REAL(double, d, name ".d " operands)
#define TO_WORD(name) REAL(float, s, name ".w.s %0, %2") REAL(float, d, name ".w.d %0, %2")
#define COMPARE(condition) BOTH("c." condition, "%2, %3") BOTH("c." condition, "$fcc5, %2, %2")

#define WHOLE(text)                                                                                \
  TRIALS(text, uint32_t r = next();                                                                \
         int32_t a = (int32_t)next() >> next() % 32, b = next() % 3 - 1; __asm__ volatile(         \
             ".set push\n.set noreorder\n" text "\n.set pop" : "+&r"(r) : "r"(a), "r"(b) : "$31"); \
         note(&r, sizeof r);)
#define BRANCH(branch) WHOLE(branch " 1f\nxori %0, %0, 1\nxori %0, %0, 2\n1:")
#define LINK(branch) WHOLE("move $31, $0\n" branch " %1, 1f\nnop\n1: sltu %0, $0, $31")

int main(int count, char** words) {
  const int trials = count > 1 ? atoi(words[1]) : 100;
  // clang-format off
  BOTH("add", "%0, %2, %3") BOTH("sub", "%0, %2, %3") BOTH("sub", "%0, %2, %2")
  BOTH("mul", "%0, %2, %3") BOTH("div", "%0, %2, %3")
  BOTH("sqrt", "%0, %2") BOTH("recip", "%0, %2") BOTH("rsqrt", "%0, %2")
  BOTH("abs", "%0, %2") BOTH("neg", "%0, %2")
  BOTH("madd", "%0, %4, %2, %3") BOTH("msub", "%0, %4, %2, %3")
  BOTH("nmadd", "%0, %4, %2, %3") BOTH("nmsub", "%0, %4, %2, %3")
  BOTH("movt", "%0, %2, $fcc3") BOTH("movf", "%0, %2, $fcc0")
  TO_WORD("cvt") TO_WORD("round") TO_WORD("trunc") TO_WORD("ceil") TO_WORD("floor")
  REAL(float, d, "cvt.s.d %0, %2") REAL(double, s, "cvt.d.s %0, %2")
  REAL(float, s, "cvt.s.w %0, %2") REAL(double, s, "cvt.d.w %0, %2")
  REAL(double, d, "mfhc1 %1, %2\nmthc1 %1, %0")
  COMPARE("f") COMPARE("un") COMPARE("eq") COMPARE("ueq") COMPARE("olt") COMPARE("ult")
  COMPARE("ole") COMPARE("ule") COMPARE("sf") COMPARE("ngle") COMPARE("seq") COMPARE("ngl")
  COMPARE("lt") COMPARE("nge") COMPARE("le") COMPARE("ngt")

  WHOLE("rotr %0, %1, 7") WHOLE("rotrv %0, %0, %1") WHOLE("wsbh %0, %1")
  WHOLE("seb %0, %1") WHOLE("seh %0, %1") WHOLE("clz %0, %1") WHOLE("clo %0, %1")
  WHOLE("ext %0, %1, 0, 32") WHOLE("ext %0, %1, 31, 1") WHOLE("ext %0, %1, 5, 11")
  WHOLE("ins %0, %1, 0, 32") WHOLE("ins %0, %1, 31, 1") WHOLE("ins %0, %1, 5, 11")
  WHOLE("sync\npref 0, 0(%1)\nehb\nssnop\ntne %1, %1, 7")
  BRANCH("beql %2, $0,") BRANCH("bnel %2, $0,") BRANCH("blezl %2,") BRANCH("bgtzl %2,")
  BRANCH("bltzl %2,") BRANCH("bgezl %2,") BRANCH("bltzall %2,") BRANCH("bgezall %2,")
  BRANCH("mtc1 %2, $f0\nmtc1 $0, $f2\nc.eq.s $f0, $f2\nbc1tl")
  BRANCH("mtc1 %2, $f0\nmtc1 $0, $f2\nc.eq.s $f0, $f2\nbc1fl")
  LINK("bltzal") LINK("bgezal") LINK("bltzall") LINK("bgezall")
  TRIALS("indexed", double table[4] = {any_d(), any_d(), any_d(), any_d()};
         __asm__ volatile("ldxc1 $f0, %1(%0)\nsdxc1 $f0, %2(%0)\nlwxc1 $f2, %3(%0)\nswxc1 $f2, %1(%0)"
                          : : "r"(table), "r"(next() & 24), "r"(next() & 24), "r"(next() & 28) : "$f0", "$f1", "$f2", "memory");
         for (int i = 0; i < 4; ++i) note(&table[i], 8);)
  // clang-format on
}
