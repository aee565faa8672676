#include "cosim/outside/outline.h"

namespace mipsoc {
namespace {

using Role = Gap::Role;

class Outliner {
 public:
  Outliner(const Repertoire& core, Dice& dice) : core_(core), dice_(dice) {}

  std::vector<Gap> outline() {
    switch (dice_.below(24)) {
      case 0:
      case 1:
      case 2: skip(); break;
      case 3: loop(); break;
      case 4: there_and_back(); break;
      case 5: call_and_return(); break;
      case 6: jump_through_register(); break;
      case 7:
      case 8: use_memory(); break;
      case 9:
      case 10: add(Role::value); break;
      case 11: add(Role::to_zero); break;
      case 12: use_hi_and_lo(); break;
      default: plain(1, 1);
    }
    return gaps_;
  }

 private:
  size_t here() const { return gaps_.size(); }
  size_t add(Role role) {
    gaps_.push_back({role});
    return here() - 1;
  }
  void plain(uint32_t fewest, uint32_t most) { gaps_.resize(here() + dice_.between(fewest, most)); }
  size_t transfer(Role role) {
    const size_t line = add(role);
    if (core_.delay_slot) add(Role::plain);
    return line;
  }
  void lands_here(const std::vector<size_t>& lines) {
    for (const size_t line : lines) gaps_[line].target = here();
  }

  void use_memory() {
    if (core_.map.data.base > 0x7fff) add(Role::base);
    for (uint32_t count = dice_.between(1, 3); count > 0; --count) {
      plain(0, 1);
      add(dice_.one_in(3) ? Role::store : Role::load);
    }
  }

  // Most results there would otherwise be overwritten unread.
  void use_hi_and_lo() {
    add(Role::hi_lo_writer);
    plain(0, 2);
    add(Role::hi_lo_reader);
    add(Role::hi_lo_reader);
  }

  // What is skipped shows, by its writes, whether it was.
  void skip() {
    const size_t branch = transfer(dice_.one_in(3) ? Role::taken : Role::branch);
    plain(1, 2);
    lands_here({branch});
  }

  void loop() {
    plain(1, 4);
    transfer(dice_.one_in(4) ? Role::branch : Role::taken);
  }

  void there_and_back() {
    const size_t there = transfer(Role::taken), back = here();
    plain(0, 2);
    const size_t out = transfer(Role::taken);
    lands_here({there});
    plain(0, 2);
    gaps_[transfer(Role::taken)].target = back;
    plain(1, 1);
    lands_here({out});
  }

  std::vector<size_t> load_address() {
    std::vector<size_t> lines;
    if (core_.map.text.last() > 0x7fff) lines.push_back(add(Role::high));
    lines.push_back(add(Role::low));
    return lines;
  }

  void carry() {
    if (const uint32_t way = dice_.below(3); way == 0) {
      add(Role::copy);
    } else if (way == 1) {
      add(Role::put);
      plain(0, 1);
      add(Role::get);
    }
    plain(0, 2);
  }

  void call_and_return() {
    std::vector<size_t> calls;
    if (core_.has(op("jalr")) && dice_.one_in(2)) {
      calls = load_address();
      transfer(Role::call_register);
    } else {
      calls = {transfer(Role::call)};
    }
    plain(1, 2);
    const size_t out = transfer(Role::taken);
    lands_here(calls);
    if (dice_.one_in(2)) carry();
    transfer(Role::jump_register);
    plain(0, 1);
    lands_here({out});
  }

  void jump_through_register() {
    const std::vector<size_t> loads = load_address();
    carry();
    transfer(Role::jump_register);
    plain(1, 2);
    lands_here(loads);
    plain(1, 1);
  }

  const Repertoire& core_;
  Dice& dice_;
  std::vector<Gap> gaps_;
};

bool suits(Role role, Op code) {
  const Instruction& row = instruction_table[code];
  const bool has_label = row.type == Type::branch || row.type == Type::jump;
  const auto one_of = [code](std::initializer_list<Op> ops) {
    return std::ranges::count(ops, code) != 0;
  };
  switch (role) {
    case Role::plain: return !has_label && row.type != Type::jump_register;
    case Role::branch:
    case Role::taken: return has_label;
    case Role::call: return has_label && row.writes[0] == Field::ra;
    case Role::value: return one_of({op("lui"), op("ori"), op("xori"), op("addi"), op("addiu")});
    case Role::to_zero: return row.writes[0] == Field::rd || row.writes[0] == Field::rt;
    case Role::hi_lo_writer: return row.writes[0] == Field::hilo;
    case Role::hi_lo_reader: return one_of({op("mfhi"), op("mflo")});
    case Role::store: return row.type == Type::store;
    case Role::load: return row.type == Type::load;
    case Role::base:
    case Role::high: return code == op("lui");
    case Role::low: return one_of({op("ori"), op("xori"), op("addi"), op("addiu")});
    case Role::copy: return row.type == Type::alu && row.reads[0] != Field::none;
    case Role::put: return one_of({op("sw"), op("mthi"), op("mtlo")});
    case Role::get: return row.type == Type::load || one_of({op("mfhi"), op("mflo")});
    case Role::jump_register: return row.type == Type::jump_register;
    case Role::call_register: return code == op("jalr");
  }
  return false;
}

}  // namespace

std::vector<Gap> random_outline(const Repertoire& core, Dice& dice) {
  return Outliner(core, dice).outline();
}

std::vector<Op> ops_for(Gap::Role role, const Repertoire& core) {
  std::vector<Op> ops = core.ops;
  std::erase_if(ops, [role](Op code) { return !suits(role, code); });
  return ops;
}

}  // namespace mipsoc
