#include "cosim/random_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "cosim/edge_values.h"
#include "model/isa/encoding.h"
#include "model/isa/instruction_table.h"

// Random instructions never write these, and so the program keeps its way:
//   $s0 the scratch memory    $s1 a pointer into it    $s2 the constants    $s7 the loop counter
//   $t9 a jump's target       $v0 a harmless syscall   $at $k0 $k1 $ra

namespace mipsoc {
namespace {

constexpr uint32_t constants_of_a_kind = 48;  // doubles, then singles, then integers

// The rows for which `wanted` holds.
template <class Predicate>
std::vector<const Instruction*> rows_where(Predicate wanted) {
  std::vector<const Instruction*> rows;
  for (const Instruction& row : instruction_table) {
    if (wanted(row)) rows.push_back(&row);
  }
  return rows;
}

bool is_access(const Instruction& row) { return row.type == Type::load || row.type == Type::store; }
bool is_labelled(const Instruction& row) {
  return row.type == Type::branch || row.type == Type::jump;
}
bool is_trap(const Instruction& row) {
  return row.type == Type::alu && row.writes[0] == Field::none && row.name != "nop";
}
bool is_arithmetic(const Instruction& row) { return row.type <= Type::fdiv && !is_trap(row); }
bool is_long(const Instruction& row) { return row.type > Type::alu && row.type <= Type::fdiv; }
bool uses_floats(const Instruction& row) { return std::ranges::any_of(row.syntax, is_float); }

class Generator {
 public:
  Generator(uint64_t seed, const ProgramStyle& style) : dice_(seed), style_(style) {
    for (Reg& r : general_) r = dice_.pick<Reg>({3, 4, 5, 8, 9, 10, 11, 15, 19, 22, 24, 28, 30});
    for (uint32_t& r : doubles_) r = 2 * dice_.below(16);
    for (uint32_t& flag : flags_) flag = dice_.below(8);
    stride_ = 8U << dice_.below(10);
    float_share_ = dice_.pick({1U, 3U, 7U});
  }

  std::string program() && {
    constants();
    text_ += ".text\n";
    careful({"lui $s0, 0x1002", "la $s2, constants", "move $s1, $s0", "li $v0, 40", "syscall",
             "li $v0, 1", "jal main", "nop"});
    text_ += "outermost:\n";
    careful({"move $ra, $zero", "jr $ra", "nop"});
    for (uint32_t n = 0; n < functions; ++n) function(n);
    text_ += "main:\n";
    while (lines_ < style_.length) loop();
    ending();
    if (!dice_.one_in(50)) handler();
    return std::move(text_);
  }

 private:
  static constexpr uint32_t functions = 5;

  // From $s2, below the word that through_memory() uses.
  static int link_offset(uint32_t function) { return -4 * static_cast<int>(function + 1); }

  // Text

  void emit(std::string_view line) {
    text_.append("  ").append(line) += '\n';
    ++lines_;
  }

  // Lines that must work even with interlocks off.
  void careful(std::initializer_list<std::string_view> lines) {
    for (const std::string_view line : lines) {
      emit(line);
      pad();
      // The second half of `la` reads $at. Doing it twice makes a stale $at right.
      if (style_.padded && line.starts_with("la ")) {
        emit(line);
        pad();
      }
    }
  }

  void pad() {
    if (style_.padded) text_ += "  nop\n  nop\n  nop\n";
  }

  std::string label_ahead() {
    if (labels_placed_ == labels_made_ || dice_.one_in(2)) ++labels_made_;
    return fmt::format("skip{}", labels_made_);
  }

  void place_label() { text_ += fmt::format("skip{}:\n", ++labels_placed_); }

  // Operands

  std::string general(bool written) {
    if (dice_.one_in(12)) return written || dice_.one_in(2) ? "$zero" : "$ra";
    return register_name(dice_.pick(general_));
  }

  // An odd register in a double operation is a fault in ID.
  std::string floating(bool pair) {
    const bool odd = dice_.one_in(pair ? 150 : 2);
    return fmt::format("$f{}", dice_.pick(doubles_) + (odd ? 1 : 0));
  }

  // A handful of blocks that compete for a set; now and then a device, or a fault in MEM.
  std::string address(const Instruction& row) {
    uint32_t offset = dice_.below(6) * stride_;
    offset += dice_.below(24);
    if (!dice_.one_in(60)) offset -= offset % row.alignment;
    if (dice_.one_in(80)) return fmt::format("{}($zero)", offset);
    if (dice_.one_in(30)) return fmt::format("{}($zero)", static_cast<int>(offset % 32) - 256);
    return fmt::format("{}({})", offset, dice_.pick({"$s0", "$s1"}));
  }

  std::string operand(const Instruction& row, Field field) {
    const auto constant = edge_integer(dice_) >> dice_.pick({0, 16});
    switch (field) {
      case Field::rs:
      case Field::rt:
      case Field::rd: return general(field == row.writes[0]);
      case Field::cc:
      case Field::set_cc: return std::to_string(dice_.pick(flags_));
      case Field::cp0: return dice_.pick({"$8", "$12", "$13", "$14", "$9"});
      case Field::fcsr: return "$31";
      case Field::user_local: return "$29";
      case Field::hint:
      case Field::index_hint:
      case Field::code: return std::to_string(constant % 32);
      case Field::shamt: return std::to_string(lowest_bit_ = constant % 32);
      case Field::ext_size:
      case Field::ins_size: return std::to_string(1 + constant % (32 - lowest_bit_));
      case Field::index: return dice_.pick({"$s1($zero)", "$zero($s1)", "$s7($s0)"});
      case Field::simm: return std::to_string(static_cast<int16_t>(constant));
      case Field::uimm: return std::to_string(static_cast<uint16_t>(constant));
      case Field::offset: return address(row);
      case Field::near:
      case Field::far: return label_ahead();
      default: return floating(is_pair(field));
    }
  }

  // Arithmetic soon turns registers into zeros and NaNs, so they are often loaded afresh.
  void load_constant(Field kind, const std::string& r) {
    const uint32_t n = dice_.below(constants_of_a_kind);
    if (is_pair(kind)) return emit(fmt::format("ldc1 {}, {}($s2)", r, 8 * n));
    const bool integer = !is_float(kind) || dice_.one_in(8);
    emit(fmt::format("{} {}, {}($s2)", is_float(kind) ? "lwc1" : "lw", r,
                     (integer ? 12 : 8) * constants_of_a_kind + 4 * n));
  }

  // If `fresh`, it is a sequence: the operands are loaded first.
  void instruction(const Instruction& row, bool fresh = false) {
    std::string line(row.name);
    const char* separator = " ";
    for (const Field field : row.syntax) {
      if (field == Field::none) break;
      const std::string text = operand(row, field);
      const bool is_read = std::ranges::count(row.reads, field) > 0;
      if (fresh && is_read && field <= Field::fd2 && text != "$ra") load_constant(field, text);
      line += separator + text;
      separator = ", ";
    }
    emit(line);
  }

  // Single instructions

  // MARS's rows come first.
  const Instruction& one_of(std::span<const Instruction* const> rows) {
    const auto lacking = std::ranges::upper_bound(rows, &mars_instructions.back());
    const auto count = style_.isa == Isa::mars ? lacking - rows.begin() : std::ssize(rows);
    return *rows[dice_.below(static_cast<uint32_t>(count))];
  }

  const Instruction& arithmetic() {
    static const auto integer =
        rows_where([](const Instruction& row) { return is_arithmetic(row) && !uses_floats(row); });
    static const auto real =
        rows_where([](const Instruction& row) { return is_arithmetic(row) && uses_floats(row); });
    if (dice_.one_in(12)) return instruction_table[dice_.pick({op("add"), op("addi"), op("sub")})];
    return one_of(dice_.below(10) < float_share_ ? real : integer);
  }

  // A word that is one bit away from an instruction, and is none: a fault in ID. A label on it
  // would make it data, so an instruction goes first.
  void near_miss() {
    instruction(arithmetic());
    uint32_t word = 0;
    while (identify(word) != nullptr) {
      word = instruction_table[dice_.below(instruction_table.size())].opcode;
      word ^= 1U << dice_.below(32);
    }
    emit(fmt::format(".word {:#x}", word));
  }

  // One that goes on to the next, if need be by way of the handler.
  void straight() {
    static const auto accesses = rows_where(is_access);
    static const auto traps = rows_where(is_trap);
    static const std::array controls = {&instruction_table[op("mtc0")],
                                        &instruction_table[op("ctc1")]};

    if (style_.isa != Isa::mars && dice_.one_in(30)) return near_miss();
    const uint32_t roll = dice_.below(100);
    if (roll < 54) return instruction(arithmetic());
    if (roll < 66) {
      const Field kind = dice_.pick({Field::rt, Field::rt, Field::ft, Field::ft2});
      return load_constant(kind, is_float(kind) ? floating(is_pair(kind)) : general(true));
    }
    if (roll < 92) return instruction(one_of(accesses));
    if (roll < 95) return emit(fmt::format("addiu $s1, $s0, {}", 8 * dice_.below(4)));
    if (roll < 97) return instruction(one_of(traps));
    if (roll < 99) return instruction(one_of(controls));
    emit("syscall");
  }

  void straight(uint32_t at_most) {
    for (uint32_t n = dice_.below(at_most + 1); n > 0; --n) straight();
  }

  // Sequences. Only the first instruction of one can fall into a delay slot, and no label falls
  // inside one.

  void through_memory(std::string_view r) {
    emit(fmt::format("sw {}, -4($s2)", r));
    emit(fmt::format("lw {}, -4($s2)", r));
  }

  void jump_through_register() {
    careful({"la $t9, " + label_ahead()});
    if (dice_.one_in(3)) through_memory("$t9");
    straight(2);
    if (dice_.one_in(2)) return emit("jr $t9");
    const std::string link = general(true);
    if (dice_.one_in(3)) emit(fmt::format("mul {0}, {0}, {0}", link));  // a jump's only WAW hazard
    emit(fmt::format("jalr {}, $t9", link));
  }

  // Of a function below `limit`. A fault in the slot of a call loses it, which does no harm.
  void call(uint32_t limit) {
    const std::string callee = fmt::format("function{}", dice_.below(limit));
    if (dice_.one_in(4)) {
      careful({"la $t9, " + callee});
      emit("jalr $t9");
    } else {
      emit("jal " + callee);
    }
    straight();
    straight();  // the callee may skip either
  }

  // Long operations back to back, on so few registers that they wait for each other's results,
  // destinations, divider and port. What follows them stores, branches on or drains them.
  void long_operations() {
    static const auto rows = rows_where(is_long);
    static const auto divides =
        rows_where([](const Instruction& row) { return row.type == Type::fdiv; });
    for (uint32_t n = dice_.between(2, 5); n > 0; --n) {
      instruction(one_of(dice_.one_in(4) ? divides : rows));
      if (dice_.one_in(4)) straight();
    }
    instruction(
        instruction_table[dice_.pick({op("sdc1"), op("swc1"), op("sw"), op("ldc1"), op("mflo"),
                                      op("bc1t"), op("bne"), op("mtc0"), op("teq")})]);
  }

  // FCSR is read at once, so that one operation's flags can be told from the next one's.
  void fresh_arithmetic() {
    const Instruction& row = arithmetic();
    const bool watched = style_.isa != Isa::mars && uses_fpu(row.type) && dice_.one_in(2);
    if (watched) careful({fmt::format("li $t9, {}", dice_.below(8)), "ctc1 $t9, $31"});
    instruction(row, true);
    if (watched) emit(fmt::format("cfc1 {}, $31", general(true)));
  }

  // Three in a row on one register, so that the store has two results to choose from.
  void load_compute_store() {
    const std::string r = floating(true);
    load_constant(Field::ft2, r);
    for (uint32_t n = dice_.between(1, 2); n > 0; --n) {
      emit(fmt::format("{0} {1}, {1}, {1}", dice_.pick({"add.d", "mul.d", "div.d"}), r));
    }
    emit(fmt::format("sdc1 {}, {}", r, address(instruction_table[op("sdc1")])));
  }

  void syscall() {
    switch (dice_.below(4)) {
      case 0:  // prints from memory, which the cache may hold newer
        emit(fmt::format("addiu $a0, $s0, {}", dice_.below(6) * stride_));
        emit("li $v0, 4");
        break;
      case 1:  // writes a register
        emit("move $a0, $zero");
        emit(fmt::format("li $v0, {}", dice_.pick({9, 41, 43, 44})));
        break;
      default: emit(fmt::format("li $v0, {}", dice_.pick({11, 34, 99})));  // 99 is a fault in WB
    }
    emit("syscall");
    emit("li $v0, 1");
  }

  // Status first, or an interrupt could overwrite EPC.
  void return_from_nothing() {
    careful({"li $t9, 3", "mtc0 $t9, $12", "la $t9, " + label_ahead(), "mtc0 $t9, $14", "eret"});
  }

  void item() {
    static const auto labelled = rows_where(is_labelled);
    const uint32_t roll = dice_.below(200);
    if (roll < 112) return straight();
    if (roll < 142) return fresh_arithmetic();
    if (roll < 150) return long_operations();
    if (roll < 152) return load_compute_store();
    if (roll < 182) return instruction(one_of(labelled));
    if (roll < 186) return jump_through_register();
    if (roll < 193) return call(functions);
    if (roll < 196) return through_memory("$s1");
    if (roll < 198) return syscall();
    if (roll < 199) return return_from_nothing();
    emit("jalr $t9, $t9");  // jumps to its own link
    straight();
  }

  // The parts of the program

  void close_labels() {
    while (labels_placed_ < labels_made_) place_label();
  }

  void loop() {
    const uint32_t head = lines_;
    careful({fmt::format("li $s7, {}", dice_.between(1, 20))});
    text_ += fmt::format("loop{}:\n", head);
    for (uint32_t n = dice_.between(2, 60); n > 0; --n) {
      item();
      if (labels_placed_ < labels_made_ && dice_.one_in(3)) place_label();
    }
    straight();
    close_labels();
    careful({"addiu $s7, $s7, -1"});
    straight(2);
    emit(fmt::format("bgtz $s7, loop{}", head));
    straight();
  }

  // Each may call those before it, with its link in memory meanwhile. Some return past the
  // instruction behind their link, which a return stack guesses wrong. A fault in the slot of the
  // first return loses it, so there is a second.
  void function(uint32_t n) {
    text_ += fmt::format("function{}:\n", n);
    pad();
    if (n > 0 && !dice_.one_in(4)) {
      careful({fmt::format("sw $ra, {}($s2)", link_offset(n))});
      call(n);
      careful({fmt::format("lw $ra, {}($s2)", link_offset(n))});
    }
    straight(4);
    if (dice_.one_in(4)) careful({"addiu $ra, $ra, 4"});
    emit("jr $ra");
    straight();
    emit("jr $ra");
    emit("nop");
  }

  void ending() {
    switch (dice_.below(5)) {
      case 0: return careful({"li $v0, 10", "syscall", "nop"});
      case 1: return careful({"la $t9, outermost", "jr $t9", "nop"});
      case 2: return careful({"jr $s1", "nop"});      // to where no instruction stands
      case 3: return emit("bne $zero, $zero, main");  // with no slot
      default: return straight(3);
    }
  }

  void handler() {
    text_ += ".ktext 0x80000180\n";
    careful({"mfc0 $k0, $13", "andi $k0, $k0, 0x7c", "mfc0 $k1, $14", "beq $k0, $zero, resume",
             "li $k0, 3", "addiu $k1, $k1, 4"});
    text_ += "resume:\n";
    careful({"mtc0 $k1, $14", "li $k0, 3", "mtc0 $k0, $12", "eret"});
  }

  void constants() {
    text_ += ".data\n  .space 24\nconstants:\n";
    for (uint32_t n = 0; n < constants_of_a_kind; ++n) {
      const uint64_t bits = edge_double(dice_);
      text_ += fmt::format("  .word {:#x}, {:#x}\n", static_cast<uint32_t>(bits), bits >> 32);
    }
    for (const auto edge : {edge_single, edge_integer}) {
      for (uint32_t n = 0; n < constants_of_a_kind; ++n) {
        text_ += fmt::format("  .word {:#x}\n", edge(dice_));
      }
    }
  }

  Dice dice_;
  ProgramStyle style_;
  std::array<Reg, 4> general_{};
  std::array<uint32_t, 3> doubles_{};
  std::array<uint32_t, 2> flags_{};
  uint32_t stride_ = 0;       // between the blocks of the scratch memory
  uint32_t float_share_ = 0;  // in tenths
  uint32_t lowest_bit_ = 0;   // the latest shamt

  std::string text_;
  uint32_t lines_ = 0;
  uint32_t labels_made_ = 0;
  uint32_t labels_placed_ = 0;
};

}  // namespace

std::string random_program(uint64_t seed, const ProgramStyle& style) {
  return Generator(seed, style).program();
}

}  // namespace mipsoc
