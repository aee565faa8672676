#include "soc/machine/backtrace.h"

#include <deque>
#include <set>

#include "model/isa/decoded.h"

namespace mipsoc {
namespace {

constexpr Reg callee_address = 25, frame_pointer = 30;

// One way through a function, with what is known along it of $sp, $fp and $ra.
struct Way {
  using Known = std::optional<uint32_t>;

  uint32_t pc;
  std::array<Known, 3> frame;
  std::map<uint32_t, Known> saved = {};  // by a prologue that has yet to run
  bool in_epilogue = false;

  static bool follows(Reg r) { return r >= reg::sp && r <= reg::ra; }
  Known value(Reg r) const { return follows(r) ? frame[r - reg::sp] : std::nullopt; }

  void step(const Decoded& one, const WordReader& read) {
    const Reg rs = one.sources[0].low, rt = one.sources[1].low;
    const Known sum = value(rs) ? Known(*value(rs) + one.immediate) : std::nullopt;
    if (one.op == op("sw") && sum && follows(rt)) saved[*sum] = value(rt);
    if (!follows(one.dest)) return;

    Known result;
    if (one.op == op("addiu")) result = sum;
    if ((one.op == op("or") || one.op == op("addu")) && rt == reg::zero) result = value(rs);
    if (one.op == op("lw") && sum) result = saved.contains(*sum) ? saved[*sum] : read(*sum);
    frame[one.dest - reg::sp] = result;
    if (one.dest == reg::ra) in_epilogue = result.has_value();
  }
};

class Unwinder {
 public:
  const Image& image;
  const WordReader& read;

  Decoded at(uint32_t pc) const { return decode_word(image.word_at(pc).value_or(0), pc); }
  static bool is_call(const Decoded& one) { return one.transfers() && one.dest == reg::ra; }

  // Every way out of a function restores the same, so the nearest will do. A call leaves $ra
  // unknown, which rules out the ways that run on past one that never returns.
  std::optional<Way> after_return(const Way& start) const {
    constexpr size_t longest_search = 20'000;
    std::set<uint32_t> seen;
    for (std::deque<Way> open = {start}; !open.empty() && seen.size() < longest_search;) {
      Way way = std::move(open.front());
      open.pop_front();
      if (!image.word_at(way.pc) || !seen.insert(way.pc).second) continue;
      const Decoded one = at(way.pc);
      way.step(one, read);
      way.pc += one.transfers() ? 8 : 4;
      if (!one.transfers()) {
        if (one.op != op("break")) open.push_back(std::move(way));
        continue;
      }

      if (one.row().likely) open.push_back(way);
      way.step(at(one.pc + 4), read);
      const Way::Known back = way.value(reg::ra);
      const bool tail_call =
          way.in_epilogue && one.op == op("jr") && one.sources[0].low == callee_address;
      if ((one.returns() || tail_call) && back)
        return Way{*back, {way.value(reg::sp), way.value(frame_pointer)}};
      if (is_call(one) || may_go_on(one)) open.push_back(way);
      if (is_call(one) || one.type == Type::jump_register) continue;
      way.pc = one.immediate;
      open.push_back(std::move(way));
    }
    return std::nullopt;
  }

 private:
  static bool may_go_on(const Decoded& one) {
    const bool always = one.op == op("beq") && one.sources[0] == one.sources[1];
    return one.type == Type::branch && !one.row().likely && !always;
  }
};

}  // namespace

std::vector<uint32_t> backtrace(const Image& image, uint32_t pc, const RegisterFile& registers,
                                const WordReader& read) {
  constexpr size_t deepest = 32;
  const Unwinder unwinder{image, read};
  const bool in_slot = unwinder.at(pc - 4).transfers();
  std::optional<Way> way = Way{in_slot ? pc - 4 : pc,
                               {registers[reg::sp], registers[frame_pointer], registers[reg::ra]}};
  std::vector<uint32_t> calls;
  while (calls.size() < deepest && (way = unwinder.after_return(*way)) &&
         Unwinder::is_call(unwinder.at(way->pc - 8))) {
    calls.push_back(way->pc - 8);
  }
  return calls;
}

}  // namespace mipsoc
