#include "gdb/call_frames.h"

#include <algorithm>
#include <deque>

namespace mipsoc::gdb {
namespace {

// What is known of a register: a number, or that much more than $sp or $ra were at the call.
struct Known {
  enum Base : uint8_t { nothing, number, stack, link };

  Base base = nothing;
  uint32_t offset = 0;

  bool operator==(const Known&) const = default;
};

Known operator+(Known a, Known b) {
  if (a.base != Known::number) std::swap(a, b);
  return a.base == Known::number ? Known{b.base, a.offset + b.offset} : Known{};
}

struct Knowledge {
  explicit Knowledge(bool is_called) : called(is_called) {
    registers[reg::zero] = {Known::number};
    registers[reg::sp] = {Known::stack};
    registers[reg::ra] = link;
  }

  void follow(const Decoded& instruction) {
    const Known rs = registers[instruction.word >> 21 & 31],
                rt = registers[instruction.word >> 16 & 31];
    const Known sum = rs + Known{Known::number, instruction.immediate};
    Known result;
    switch (instruction.op) {
      case op("addi"):
      case op("addiu"): result = sum; break;
      case op("add"):
      case op("addu"): result = rs + rt; break;
      case op("sub"):
      case op("subu"):
        result = rs + (rt.base == Known::number ? Known{rt.base, 0 - rt.offset} : Known{});
        break;
      case op("lui"): result = {Known::number, instruction.word << 16}; break;
      case op("ori"):
        result =
            rs.base == Known::number ? Known{rs.base, rs.offset | instruction.immediate} : Known{};
        break;
      case op("lw"): result = sum.base == Known::stack && sum == slot ? link : Known{}; break;
      case op("sw"):
        slot = rt == link && sum.base == Known::stack ? sum : sum == slot ? Known{} : slot;
        break;
      default: break;
    }
    if (instruction.dest != reg::zero && instruction.dest < registers.size())
      registers[instruction.dest] = result;
  }

  CallFrame frame() const {
    if (!called) return {0, CallFrame::none};
    if (registers[reg::sp].base != Known::stack) return {};
    const uint32_t size = 0 - registers[reg::sp].offset;
    if (slot.base == Known::stack)
      return {size, CallFrame::on_stack, static_cast<int32_t>(slot.offset)};
    for (Reg r = reg::ra; r > 0; --r) {
      if (registers[r] == link) return {size, CallFrame::in_register, r};
    }
    return {size};
  }

  static constexpr Known link{Known::link, 0};
  std::array<Known, 32> registers{};
  Known slot;  // the address at which the return address is saved
  bool called;
};

bool is_call(const Decoded& instruction) {
  return instruction.transfers() && instruction.dest != reg::none;
}

using Starts = std::deque<std::pair<uint32_t, Knowledge>>;

// The first path to reach an instruction says how it is.
void follow_paths(const Listing& listing, bool delay_slots, Starts open, std::vector<bool>& seen,
                  CallFrames& frames) {
  for (; !open.empty(); open.pop_front()) {
    const uint32_t n = open.front().first;
    Knowledge& knowledge = open.front().second;
    if (seen[n]) continue;
    const Decoded& first = listing[n].decoded;
    const uint32_t words = first.transfers() && delay_slots && n + 2 < listing.size() ? 2 : 1;
    for (uint32_t at = n; at < n + words; ++at) {
      seen[at] = true;
      frames.around[at][0] = knowledge.frame();
      knowledge.follow(listing[at].decoded);
      frames.around[at][1] = knowledge.frame();
    }
    const auto go_on = [&](uint32_t pc) {
      if (!frames.entries.contains(listing.number_at(pc)))
        open.emplace_back(listing.number_at(pc), knowledge);
    };
    const bool leaves = first.transfers() && !is_call(first);
    if (leaves && first.type != Type::jump_register) go_on(first.immediate);
    if (!leaves || first.type == Type::branch) go_on(first.pc + 4 * words);
  }
}

}  // namespace

CallFrames::CallFrames(const Listing& listing, bool delay_slots) : around(listing.size()) {
  const Program& program = listing.program();
  const uint32_t nowhere = listing.size() - 1;
  std::set<uint32_t> roots = {listing.number_at(program.image.start()),
                              listing.number_at(program.image.map.exception_handler())};
  entries = roots;
  for (const TextBlock& block : program.image.text) entries.insert(listing.number_at(block.base));
  for (const Symbol& symbol : program.symbols) {
    if (symbol.global || symbol.name == "main") entries.insert(listing.number_at(symbol.address));
  }
  for (uint32_t n = 0; n < nowhere; ++n) {
    const Decoded& call = listing[n].decoded;
    if (!is_call(call) || call.type == Type::jump_register) continue;
    entries.insert(listing.number_at(call.immediate));
    roots.erase(listing.number_at(call.immediate));
  }
  entries.erase(nowhere);

  std::vector<bool> seen(listing.size());
  seen[nowhere] = true;
  Starts open;
  for (const uint32_t entry : entries) open.emplace_back(entry, Knowledge(!roots.contains(entry)));
  follow_paths(listing, delay_slots, std::move(open), seen, *this);

  // A label that no path leads to is reached through a register: most likely, by a call.
  for (const Symbol& symbol : program.symbols) {
    const uint32_t n = listing.number_at(symbol.address);
    if (seen[n]) continue;
    entries.insert(n);
    follow_paths(listing, delay_slots, {{n, Knowledge(true)}}, seen, *this);
  }
}

}  // namespace mipsoc::gdb
