#include "waves/wire_labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace mipsoc {
namespace {

using Labels = std::map<std::string, std::string>;

// Small numbers in decimal, and what may be an address in hex.
std::string word_text(uint64_t value) {
  const auto number = static_cast<int32_t>(value);
  if (number > -1'000'000 && number < 1'000'000) return std::to_string(number);
  return fmt::format("{:#010x}", static_cast<uint32_t>(value));
}

// A real number always has a point or an exponent.
std::string real_text(double number) {
  std::string text = fmt::format("{:.6g}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

// `integer` if a single floating-point register holds one.
std::string value_text(uint64_t value, Field field, bool integer) {
  if (field == Field::hilo) return word_text(value >> 32) + ":" + word_text(value);
  if (is_pair(field)) return real_text(std::bit_cast<double>(value));
  if (!is_float(field) || integer) return word_text(value);
  return real_text(std::bit_cast<float>(static_cast<uint32_t>(value)));
}

std::string operand_text(uint64_t value, const Decoded& decoded, size_t operand) {
  const Instruction& row = decoded.row();
  return value_text(value, row.reads[operand], row.name.ends_with(".w") || row.name == "mfc1");
}

std::string result_text(uint64_t value, const Decoded& decoded) {
  const Instruction& row = decoded.row();
  return value_text(value, row.writes[0],
                    row.name.find(".w.") != std::string_view::npos || row.name == "mtc1");
}

std::string field_name(const Decoded& decoded, Field field) {
  if (field == Field::none) return "";
  return field == Field::hilo ? "hi:lo" : register_name(register_in(decoded.word, field));
}

void label_operands(Labels& labels, const std::string& place, const Decoded& decoded,
                    const std::array<uint64_t, 2>& values) {
  for (size_t n = 0; n < values.size(); ++n) {
    if (decoded.row().reads[n] == Field::none) continue;
    labels[fmt::format("{}-{}", place, n)] = operand_text(values[n], decoded, n);
  }
}

// An address is always in hex.
std::string computed_text(uint64_t value, const Decoded& decoded) {
  if (decoded.type != Type::load && decoded.type != Type::store) return result_text(value, decoded);
  return fmt::format("{:#010x}", static_cast<uint32_t>(value));
}

void label_decode(Labels& labels, const Tracker& now, const Occupant& id) {
  const CycleRecord& record = now.record();
  std::array<uint64_t, 2> values = record.wires.read;
  label_operands(labels, "read", now.decoded(id), values);
  if (record.resolution.branch != id.id) return;
  for (size_t n = 0; n < values.size(); ++n) {
    if (record.forward_id[n].path != Bypass::regfile) values[n] = record.forward_id[n].value;
  }
  label_operands(labels, "compare", now.decoded(id), values);
}

void label_execute(Labels& labels, const Tracker& now, const Occupant& ex) {
  const CycleRecord& record = now.record();
  const Decoded& decoded = now.decoded(ex);
  if (!decoded.transfers() || now.machine().branch_stage != BranchStage::id) {
    label_operands(labels, "operand", decoded, record.wires.operands);
  }
  if (record.wires.has_ex_result) labels["alu"] = computed_text(record.wires.ex_result, decoded);
}

void label_memory(Labels& labels, const Tracker& now, const Occupant& mem) {
  const CycleRecord& record = now.record();
  const Decoded& decoded = now.decoded(mem);
  labels["address"] = computed_text(record.wires.ex_mem, decoded);
  if (record.memory.size == 0) return;
  if (record.memory.write) {
    labels["write-data"] = operand_text(record.memory.data, decoded, 1);
  } else if (decoded.dest != reg::none || decoded.dest_pair != reg::none) {
    labels["read-data"] = result_text(record.wires.mem_result, decoded);
  }
}

// The drawing has one write port. It shows the oldest instruction's first result.
void label_write_back(Labels& labels, const Tracker& now) {
  const CycleRecord& record = now.record();
  if (record.writes.empty()) return;
  const RegisterWrite& first = record.writes[0];
  const Decoded* writer = nullptr;
  record.for_each_instruction([&](const Occupant& occupant) {
    if (writer != nullptr || occupant.place.stage != stage_wb) return;
    if (now.decoded(occupant).is_destination(first.reg)) writer = &now.decoded(occupant);
  });
  if (writer == nullptr) {  // a syscall
    labels["write-name"] = register_name(first.reg) + " =";
    labels["write-back"] = word_text(first.value);
    return;
  }
  const bool pair = first.reg != writer->dest;
  const uint64_t value = first.value | (pair ? uint64_t{record.writes.at(1).value} << 32 : 0);
  const Field field = writer->row().writes[pair && !is_pair(writer->row().writes[0]) ? 1 : 0];
  labels["write-name"] = field_name(*writer, field) + " =";
  labels["write-back"] = pair ? value_text(value, field, false) : result_text(value, *writer);
}

}  // namespace

Labels wire_labels(const Tracker& now) {
  const CycleRecord& record = now.record();
  const auto& [fetch, id, ex, mem, wb] = record.stages;
  Labels labels;
  if (id.valid && id.flush == Stall::none && !record.frozen()) label_decode(labels, now, id);
  if (record.wires.has_operands) label_execute(labels, now, ex);
  if (record.wires.has_ex_mem) label_memory(labels, now, mem);
  label_write_back(labels, now);
  return labels;
}

std::string forward_label(const ForwardedValue& forwarding, const Listing& listing) {
  const Decoded& reader = listing[listing.number_at(forwarding.reader.pc)].decoded;
  return operand_name(reader, forwarding.operand) + " = " +
         operand_text(forwarding.forward.value, reader, forwarding.operand);
}

std::string operand_name(const Decoded& decoded, size_t operand) {
  return field_name(decoded, decoded.row().reads[operand]);
}

}  // namespace mipsoc
