#include "waves/page_data.h"

#include <set>

#include "model/isa/encoding.h"
#include "support/text.h"
#include "waves/json_object.h"
#include "waves/wire_labels.h"

namespace mipsoc {

namespace {

Json instruction_json(const Listing& listing, uint32_t number) {
  const Listing::Entry& entry = listing[number];
  const Decoded& decoded = entry.decoded;
  Json json =
      json_object({{"pc", decoded.pc},
                   {"text", listing.text(number)},
                   {"place", listing.place(number)},
                   {"file", entry.file},
                   {"line", entry.line},
                   {"loads", decoded.type == Type::load},
                   {"stores", decoded.type == Type::store},
                   {"computes", !decoded.transfers() && decoded.type != Type::system &&
                                    decoded.op != op("nop")},
                   {"transfers", decoded.transfers()},
                   {"reads", std::array{operand_name(decoded, 0), operand_name(decoded, 1)}}},
                  1);
  for (const Field field : decoded.row().syntax) {
    if (field == Field::simm || field == Field::uimm || field == Field::offset ||
        field == Field::shamt) {
      json["immediate"] = decoded.immediate;
    }
  }
  return json;
}

Json rows_json(const Chart& chart) {
  Json::array_t rows;
  for (const Chart::Row& row : chart.rows()) {
    Json::array_t cells, names;
    cells.reserve(row.cells.size());
    names.reserve(row.cells.size());
    for (const Chart::Cell& cell : row.cells) {
      cells.emplace_back(cell.place.stage);
      names.emplace_back(cell.place.name());
    }
    rows.push_back(json_object({{"instruction", row.number},
                                {"first", row.first_cycle},
                                {"flushed", row.flushed},
                                {"cells", std::move(cells)},
                                {"names", std::move(names)}}));
  }
  return rows;
}

Json forwards_json(const Chart& chart) {
  Json::array_t forwards;
  for (const ForwardedValue& forwarding : chart.forwards()) {
    forwards.push_back(json_object({{"cycle", forwarding.cycle},
                                    {"path", forwarding.forward.path},
                                    {"to", forwarding.to},
                                    {"operand", forwarding.operand},
                                    {"text", forward_label(forwarding, chart.listing())},
                                    {"source", forwarding.source()},
                                    {"writer", chart.row_of(forwarding.writer.id)},
                                    {"reader", chart.row_of(forwarding.reader.id)}}));
  }
  return forwards;
}

Json notes_json(const Chart& chart) {
  Json::array_t notes;
  for (const Chart::Note& note : chart.notes()) {
    notes.push_back(json_object({{"first", note.first_cycle},
                                 {"last", note.last_cycle},
                                 {"cause", note.cause},
                                 {"text", note.text}}));
  }
  return notes;
}

// A long result is drawn in MEM and WB when it is really there, if no other instruction is.
const Occupant* drawn_in(const CycleRecord& record, Stage stage) {
  const Occupant& occupant = record.stages[stage];
  if (stage < stage_mem || (occupant.valid && !occupant.stand_in)) return &occupant;
  const auto result =
      std::ranges::find(record.units, stage, [](auto& op) { return op.place.stage; });
  if (result != record.units.end()) return &*result;
  return occupant.stand_in ? nullptr : &occupant;
}

// With room for `later` more members.
Json occupants_json(const Tracker& now, size_t later) {
  const CycleRecord& record = now.record();
  std::array<int64_t, stage_count> stages{};
  std::array<InstructionId, stage_count> ids{};
  for (const Stage stage : {stage_if, stage_id, stage_ex, stage_mem, stage_wb}) {
    const Occupant* drawn = drawn_in(record, stage);
    const Occupant occupant = drawn != nullptr ? *drawn : Occupant{};
    stages[stage] =
        occupant.valid ? now.number(occupant) : -1 - static_cast<int64_t>(occupant.bubble);
    ids[stage] = occupant.id;
  }
  Json json = json_object({{"stages", stages}, {"ids", ids}, {"units", Json::array()}}, later + 1);
  for (const Occupant& operation : record.units) {
    const Place& place = operation.place;
    if (drawn_in(record, place.stage) == &operation) continue;
    json["units"].push_back(json_object({{"instruction", now.number(operation)},
                                         {"id", operation.id},
                                         {"unit", place.unit},
                                         {"stage", place.stage},
                                         {"place", place.name()}}));
    if (operation.id == record.stages[stage_ex].id) json["enters"] = place.name();
  }
  return json;
}

Json cycle_json(const Tracker& now) {
  const CycleRecord& record = now.record();
  Json json = occupants_json(now, 10);
  json["stall"] = record.stall.cause;
  if (record.stall.hazard != Hazard::none) json["hazard"] = name_of(record.stall.hazard);
  if (const Occupant* waiter = record.find(record.stall.waiter)) {
    json["held"] = record.frozen() ? stage_count : waiter->place.stage + 1;
  }
  json["flushed"] = stage_count - std::ranges::count(record.stages, Stall::none, &Occupant::flush);
  if (const Occupant* culprit = record.find(record.flush.culprit)) {
    json["redirects"] = culprit->place.stage;
  }
  if (record.resolution.mispredicted) json["mispredicts"] = true;
  json["caches"] = std::array{record.icache.event, record.dcache.event};
  json["wires"] = wire_labels(now);
  const Cp0& cp0 = now.system().cp0;
  json["cp0"] = std::array{cp0.status, cp0.cause, cp0.epc, cp0.bad_vaddr};
  Json& writes = json["writes"] = Json::array();
  for (const RegisterWrite& write : record.writes) {
    writes.push_back(std::array<uint32_t, 2>{write.reg, write.value});
  }
  return json;
}

Json costs_json(const Profile::Row& row) {
  const Costs& costs = row.costs;
  return json_object({{"name", row.name},
                      {"instruction", row.number},
                      {"executions", costs.executions},
                      {"instructions", costs.instructions},
                      {"cycles", costs.cycles()},
                      {"stalls", costs.stalls},
                      {"icacheMisses", costs.icache_misses},
                      {"dcacheMisses", costs.dcache_misses},
                      {"hazards", costs.hazards},
                      {"l2Misses", costs.l2_misses},
                      {"mispredictions", costs.mispredictions}});
}

void find_instructions(const Json& json, std::set<uint32_t>& numbers) {
  if (!json.is_structured()) return;
  if (const auto number = json.find("instruction"); number != json.end())
    numbers.insert(number->get<uint32_t>());
  for (const Json& part : json) find_instructions(part, numbers);
}

}  // namespace

bool Timeline::add(const Tracker& now) {
  if (!chart_.add(now)) return false;
  if (cycles_.empty()) registers_ = now.registers();
  cycles_.push_back({now.record(), now.system().cp0});
  return true;
}

Json Timeline::json() const {
  Json::array_t registers, cycles;
  for (Reg r = 0; r < reg::count; ++r) registers.emplace_back(registers_[r]);
  Tracker now(chart_.listing(), chart_.machine(), registers_);
  for (const auto& [record, cp0] : cycles_) {
    now.advance(record, {cp0});
    cycles.push_back(cycle_json(now));
  }
  return json_object({{"rows", rows_json(chart_)},
                      {"forwards", forwards_json(chart_)},
                      {"notes", notes_json(chart_)},
                      {"first", chart_.first_cycle()},
                      {"registers", std::move(registers)},
                      {"cycles", std::move(cycles)}});
}

Json program_json(const Listing& listing) {
  Json files = Json::array(), instructions = Json::array(), registers;
  std::vector<std::set<uint32_t>> code(listing.program().sources.size());
  for (uint32_t n = 0; n < listing.size(); ++n) {
    if (listing[n].line != 0) code[listing[n].file].insert(listing[n].line);
  }
  for (const SourceFile& file : listing.program().sources) {
    std::vector<std::string_view> lines;
    for (uint32_t n = 1; n <= file.line_count(); ++n) lines.push_back(file.line(n));
    files.push_back(json_object({{"name", file.name()},
                                 {"label", listing.file_label(files.size())},
                                 {"lines", lines},
                                 {"code", code[files.size()]}}));
  }
  for (uint32_t n = 0; n + 1 < listing.size() && !listing.program().compiled(); ++n)
    instructions.push_back(instruction_json(listing, n));
  for (Reg r = 0; r < reg::count; ++r) registers.push_back(register_name(r));
  return json_object({{"files", std::move(files)},
                      {"instructions", std::move(instructions)},
                      {"registers", std::move(registers)}});
}

void add_instructions(Json& view, const Listing& listing) {
  if (!listing.program().compiled()) return;
  std::set<uint32_t> numbers;
  find_instructions(view, numbers);
  numbers.erase(listing.size() - 1);
  Json& list = view["instructions"] = Json::array();
  for (const uint32_t number : numbers)
    list.push_back(Json::array({number, instruction_json(listing, number)}));
}

Json profile_json(const Profile& profile) {
  Json lines = Json::array(), functions = Json::array();
  for (const Profile::Row& row : profile.lines()) lines.push_back(costs_json(row));
  for (const Profile::Row& row : profile.functions()) functions.push_back(costs_json(row));
  return json_object({{"lines", std::move(lines)},
                      {"functions", std::move(functions)},
                      {"hazards", telling_hazards(profile.machine())},
                      {"fill", costs_json({"(fill)", 0, profile.fill()})},
                      {"total", costs_json({"total", 0, profile.total()})}});
}

}  // namespace mipsoc
