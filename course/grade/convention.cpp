#include "course/grade/convention.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/grade/differences.h"

namespace mipsoc {
namespace {

// The o32 convention's.
constexpr auto callee_saved = std::to_array<Reg>(
    {16, 17, 18, 19, 20, 21, 22, 23, reg::gp, reg::sp, 30,        // $s0 to $s7, and $fp
     52, 53, 54, 55, 56, 57, 58, 59, 60,      61,      62, 63});  // $f20 to $f31
constexpr uint64_t caller_saved = 0x0300fff0;                     // $a0 to $a3, and $t0 to $t9
constexpr Reg frame_pointer = 30, k0 = 26, k1 = 27;

// A loop that jumps with jal opens calls for ever.
constexpr size_t most_open_calls = 50'000;

}  // namespace

ConventionChecker::ConventionChecker(const TestSpec& test, const OwnCode& own, uint32_t entry,
                                     const RegisterFile& registers)
    : own_(own),
      checks_caller_(test.convention == Convention::callee_and_caller),
      delay_slot_(test.settings.soc.machine.delay_slot),
      way_out_(registers[reg::ra]),
      registers_(registers) {
  // A program's main has nobody to keep registers for.
  const auto names_function = [&](const Symbol& symbol) { return symbol.address == entry; };
  const bool is_main =
      own.program.address_of("main") == entry || own.program.address_of("__start") == entry;
  if (!is_main &&
      (!test.settings.start.empty() || (!own.program.address_of("main") &&
                                        std::ranges::any_of(own.program.symbols, names_function))))
    open_call(entry, way_out_);
}

void ConventionChecker::follow(const Decoded& instruction, bool taken,
                               std::span<const RegisterWrite> writes) {
  // It has come back by a branch, or by falling through.
  if (!std::exchange(just_returned_, false) && !calls_.empty() &&
      instruction.pc == calls_.back().return_address && instruction.pc != calls_.back().function &&
      registers_[reg::sp] == calls_.back().registers[reg::sp])
    close_call();

  read(instruction);
  Transfer transfer{instruction.pc, instruction.immediate};
  if (instruction.type == Type::jump_register) {
    transfer.through = instruction.sources[0].low;
    transfer.target = registers_[transfer.through];
  }
  transfer.links = instruction.transfers() && instruction.dest != reg::none &&
                   (taken || instruction.type != Type::branch);
  for (const RegisterWrite& one : writes) write(one, instruction.pc);
  if (instruction.op == op("eret") || transfer.through == k0 || transfer.through == k1)
    in_handler_ = false;

  // After an exception in its delay slot, a jump is made again.
  const std::optional<Transfer> earlier = std::exchange(delayed_, std::nullopt);
  if (earlier && earlier->pc + 4 == instruction.pc) return complete(*earlier);
  if (!transfer.links && transfer.through == reg::none) return;
  if (delay_slot_) {
    delayed_ = transfer;
  } else {
    complete(transfer);
  }
}

void ConventionChecker::finish() {
  if (delayed_ && !own_.program.image.word_at(delayed_->pc + 4)) complete(*delayed_);
}

void ConventionChecker::read(const Decoded& instruction) {
  if (!calls_.empty()) {
    for (const Source& source : instruction.sources)
      calls_.back().touched.set(source.low).set(source.high);
  }
  if (unreliable_.none() || in_handler_) return;
  const Reg a = instruction.sources[0].low, b = instruction.sources[1].low;
  const bool spills = instruction.type == Type::store && (a == reg::sp || a == frame_pointer);
  const bool merges = instruction.type == Type::load;  // lwl keeps a part that lwr then replaces
  const Reg r = unreliable_[a] || spills || merges ? a : b;
  if (!unreliable_[r] || !is_own(instruction.pc)) return;
  breach_ = fmt::format(
      "{} breaks the calling convention: it reads {} after a call of {}, which need not keep it",
      place(instruction.pc), register_name(r), function_at(last_function_));
}

void ConventionChecker::write(const RegisterWrite& write, uint32_t pc) {
  registers_[write.reg] = write.value;
  writers_[write.reg] = pc;
  unreliable_.reset(write.reg);
  if (write.reg == reg::ra) link_is_spent_ = false;
  if (calls_.empty() || calls_.back().touched[write.reg]) return;
  calls_.back().touched.set(write.reg);
  calls_.back().lost.set(write.reg);
}

void ConventionChecker::complete(const Transfer& transfer) {
  if (transfer.links) return open_call(transfer.target, transfer.pc + (delay_slot_ ? 8 : 4));
  if (!is_return(transfer)) return check_way_back(transfer);
  while (calls_.back().return_address != transfer.target) close_call();
  const Call call = calls_.back();
  calls_.back().touched = calls_.back().lost = {};  // which are not its caller's doing
  close_call();
  return_from(call, transfer.pc);
}

void ConventionChecker::open_call(uint32_t function, uint32_t return_address) {
  if (calls_.size() == most_open_calls) {
    --open_[calls_.front().return_address];
    calls_.pop_front();
  }
  calls_.push_back({function, return_address, registers_, writers_});
  ++open_[return_address];
}

// What it did counts as its caller's.
void ConventionChecker::close_call() {
  const Registers touched = calls_.back().touched, lost = calls_.back().lost;
  --open_[calls_.back().return_address];
  calls_.pop_back();
  if (calls_.empty()) return;
  calls_.back().lost |= lost & ~calls_.back().touched;
  calls_.back().touched |= touched;
}

// A jump table may lead to a label that happens to stand after a call.
bool ConventionChecker::is_return(const Transfer& jump) const {
  const auto open = open_.find(jump.target);
  if (open == open_.end() || open->second == 0) return false;
  return jump.through == reg::ra || !is_own(jump.target) ||
         std::ranges::count(own_.program.symbols, jump.target, &Symbol::address) == 0;
}

void ConventionChecker::return_from(const Call& call, uint32_t pc) {
  std::string faults;
  for (const Reg r : callee_saved) {
    // These two have values that a function may know, and set again.
    const bool lost = call.lost[r] && r != reg::gp && r != reg::sp;
    if (registers_[r] == call.registers[r] && !lost) {
      writers_[r] = call.writers[r];
    } else if (is_own(writers_[r])) {
      faults += "\n  " + fault_in(r, call);
    }
  }
  if (!faults.empty()) {
    breach_ = fmt::format("{} breaks the calling convention, and returns at {}{}",
                          function_at(call.function), place(pc), faults);
  }
  just_returned_ = true;
  link_is_spent_ = registers_[reg::ra] == call.return_address;
  if (!checks_caller_) return;
  unreliable_ = is_own(call.return_address - 4) ? caller_saved : 0;
  last_function_ = call.function;
}

std::string ConventionChecker::fault_in(Reg r, const Call& call) const {
  const uint32_t was = call.registers[r], now = registers_[r];
  const std::string name = register_name(r), where = place(writers_[r]);
  if (was == now) return fmt::format("{} is changed at {}, and was not saved first", name, where);
  if (r == reg::sp) {
    return fmt::format("$sp is {} bytes {} than at the call; it was last changed at {}",
                       std::max(was, now) - std::min(was, now), now < was ? "lower" : "higher",
                       where);
  }
  return fmt::format("{} was {} at the call, but is {}; it was last changed at {}", name,
                     word_text(was), word_text(now), where);
}

// Of a jump that is not to where any open call links.
void ConventionChecker::check_way_back(const Transfer& jump) {
  if (jump.through != reg::ra || calls_.empty() || !is_own(jump.pc)) return;
  const bool nowhere = jump.target != way_out_ && !own_.program.image.map.is_text(jump.target);
  if (!link_is_spent_ && !nowhere) return;
  breach_ = fmt::format(
      "{} breaks the calling convention, and cannot return at {}\n  $ra is not what it was at the "
      "call; it was last changed at {}",
      function_at(calls_.back().function), place(jump.pc), place(writers_[reg::ra]));
}

// What a macro does is the doing of whoever uses it.
std::optional<Location> ConventionChecker::line_at(uint32_t pc) const {
  const Statement* const statement = own_.program.statement_at(pc);
  if (statement == nullptr) return std::nullopt;
  return statement->macro_call.value_or(statement->location);
}

bool ConventionChecker::is_own(uint32_t pc) const {
  const std::optional<Location> line = line_at(pc);
  return line && own_.has(*line);
}

std::string ConventionChecker::place(uint32_t pc) const {
  const std::optional<Location> line = line_at(pc);
  if (!line) return fmt::format("{:#010x}", pc);
  return fmt::format("{}:{}", own_.program.sources[line->file].name(), line->line);
}

std::string ConventionChecker::function_at(uint32_t address) const {
  const Symbol* best = nullptr;
  for (const Symbol& symbol : own_.program.symbols) {
    if (symbol.address == address && (best == nullptr || (symbol.global && !best->global)))
      best = &symbol;
  }
  return "the function " + (best != nullptr ? in_quotes(best->name) : "at " + place(address));
}

}  // namespace mipsoc
