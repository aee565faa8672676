#include "cosim/outside/hazard_pairs.h"

#include <fmt/core.h>

#include <span>

#include "support/text.h"

namespace mipsoc {
namespace {

// A bit each for the general registers, HI and LO.
unsigned register_kinds(const Fields& fields) {
  unsigned kinds = 0;
  for (const Field field : fields) {
    if (field != Field::none)
      kinds |= field == Field::hi ? 2 : field == Field::lo ? 4 : field == Field::hilo ? 6 : 1;
  }
  return kinds;
}

unsigned kinds_written(Op code) {
  return code == op("mul") ? 1 : register_kinds(instruction_table[code].writes);
}
unsigned kinds_read(Op code) { return register_kinds(instruction_table[code].reads); }

bool can_meet(const Repertoire& core, Op writer, Op reader, int distance) {
  const auto transfers = [](Op code) {
    return decode_word(instruction_table[code].opcode, 0).transfers();
  };
  return (kinds_written(writer) & kinds_read(reader)) != 0 &&
         !(core.delay_slot && distance == 1 && transfers(writer) && transfers(reader));
}

// Zero, small or large, and of which sign.
unsigned kind_of_value(uint64_t operand) {
  const auto value = static_cast<int32_t>(operand);
  return value == 0 ? 0 : 1 + (value < 0 ? 2 : 0) + (value != static_cast<int16_t>(value) ? 1 : 0);
}

}  // namespace

std::vector<HazardPairs::Pair> HazardPairs::made_by(const Walker& walker, const Decoded& reader,
                                                    const Effect& effect) {
  std::vector<Pair> pairs;
  const Stepper& state = walker.state();
  const bool visible = reader.dest != reg::none || reader.dest_pair != reg::none ||
                       reader.transfers() || effect.stored;
  if (!visible) return pairs;
  const OperandWords right = operands_of(reader, state.registers);
  const uint64_t b = reader.row().reads[1] != Field::none ? right[1]
                     : reader.type == Type::alu           ? reader.immediate
                                                          : 0;
  const unsigned values = kind_of_value(right[0]) + 5 * kind_of_value(b) +
                          (effect.overflows ? 25 : 0) + (right[0] == b ? 50 : 0);
  pairs.push_back({.reader = reader.op, .values = static_cast<uint8_t>(values)});

  for (uint8_t n = 0; n < right.size() && reader.row().reads[n] != Field::none; ++n) {
    const bool of_zero = reader.sources[n].low == reg::zero;
    const auto writer = std::ranges::find_if(walker.past(), [&](const Walker::Past& past) {
      return of_zero ? writes_zero(past.instruction)
                     : past.instruction.is_destination(reader.sources[n]);
    });
    if (writer == walker.past().end()) continue;
    OperandWords stale = right;
    stale[n] = of_zero ? writer->result : operands_of(reader, writer->before)[n];
    if (state.effect(reader, stale).same_as(effect)) continue;
    pairs.push_back({writer->instruction.op, reader.op,
                     static_cast<uint8_t>(writer - walker.past().begin() + 1), n, of_zero});
  }
  return pairs;
}

double HazardPairs::novelty(const std::vector<Pair>& pairs) const {
  double sum = 0;
  for (const Pair& pair : pairs) sum += 1 / static_cast<double>(1 + count(pair));
  return sum;
}

uint64_t HazardPairs::count(const Pair& pair) const {
  const auto found = counts_.find(pair);
  return found == counts_.end() ? 0 : found->second;
}

std::string HazardPairs::report(const Repertoire& core) const {
  std::vector<Op> writers, readers;
  for (const Op code : core.ops) {
    if (kinds_written(code) != 0) writers.push_back(code);
    if (kinds_read(code) != 0) readers.push_back(code);
  }
  uint64_t covered = 0, possible = 0;
  const auto cell = [&](Op writer, Op reader) {
    std::string text;
    for (uint8_t distance = 1; distance <= 3; ++distance) {
      const bool met = count({writer, reader, distance, 0}) + count({writer, reader, distance, 1}) +
                           count({writer, reader, distance, 2}) !=
                       0;
      const bool can = can_meet(core, writer, reader, distance);
      text += met ? static_cast<char>('0' + distance) : can ? '-' : ' ';
      covered += met ? 1 : 0;
      possible += can ? 1 : 0;
    }
    return text;
  };

  std::string table;
  const auto add_row = [&](std::string_view heading, std::span<const Op> columns,
                           const auto& text_of) {
    std::string row = fmt::format("  {:8}", heading);
    for (const Op reader : columns)
      row += fmt::format("{:{}}", text_of(reader),
                         std::max<size_t>(instruction_table[reader].name.size(), 3) + 1);
    table += row.erase(row.find_last_not_of(' ') + 1) + '\n';
  };
  constexpr size_t most_columns = 18;
  for (std::span<const Op> rest = readers; !rest.empty();) {
    const std::span columns = rest.first(std::min(rest.size(), most_columns));
    rest = rest.subspan(columns.size());
    table += '\n';
    add_row("", columns, [](Op reader) { return instruction_table[reader].name; });
    for (const Op writer : writers)
      add_row(instruction_table[writer].name, columns,
              [&](Op reader) { return cell(writer, reader); });
  }
  return fmt::format(
      "Covered {} of {} pairs of writer, reader and distance. A row is a writer and a column a "
      "reader.\n"
      "A digit is a distance at which a stale value would have changed the result; - is one not "
      "covered.\n{}",
      with_commas(covered), with_commas(possible), table);
}

}  // namespace mipsoc
