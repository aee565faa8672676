#include "waves/writes.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace mipsoc {
namespace {

using Line = std::array<char, 64>;

char* put_write(char* out, const Write& write) {
  return write.store ? fmt::format_to(out, FMT_COMPILE("@{:08x}: *{:08x} <= {:08x}"), write.pc,
                                      write.place, write.value)
                     : fmt::format_to(out, FMT_COMPILE("@{:08x}: ${:2} <= {:08x}"), write.pc,
                                      write.place, write.value);
}

}  // namespace

std::string write_text(const Write& write) {
  Line line;
  return {line.data(), put_write(line.data(), write)};
}

bool stays_unmoved(const Decoded& instruction, const RegisterFile& before) {
  const bool zero = before[instruction.sources[1].low] == 0;
  if (instruction.op == op("movz") || instruction.op == op("movf")) return !zero;
  return (instruction.op == op("movn") || instruction.op == op("movt")) && zero;
}

const Decoded& Retirements::decoded(const Occupant& occupant) const {
  return listing_[listing_.number_at(occupant.pc)].decoded;
}

void Retirements::on_cycle(const CycleRecord& record) {
  if (record.frozen()) return;
  const Occupant& last = record.stages[stage_wb];
  if (record.retired) {
    Retired& retired =
        waiting_.emplace_back(Waiting{{last.id, &decoded(last), record.cycle}, !last.stand_in})
            .retired;
    if (storing_.id == last.id) retired.stores = std::exchange(storing_, {}).stores;
  }

  auto write = record.writes.begin();
  for (const Occupant& operation : record.units) {
    if (operation.place.stage != stage_wb) continue;
    const auto owner =
        std::ranges::find(waiting_, operation.id, [](const Waiting& w) { return w.retired.id; });
    if (owner == waiting_.end()) continue;
    const Decoded& instruction = *owner->retired.instruction;
    size_t count =
        (instruction.dest != reg::none ? 1 : 0) + (instruction.dest_pair != reg::none ? 2 : 0);
    for (; count-- > 0 && write != record.writes.end() && instruction.is_destination(write->reg);
         ++write)
      owner->retired.registers.push_back(*write);
    owner->retired.cycle = record.cycle;
    owner->complete = true;
  }
  if (record.retired && !last.stand_in)
    waiting_.back().retired.registers.assign(write, record.writes.end());

  while (!waiting_.empty() && waiting_.front().complete) pass_on();
  if (record.memory.write && record.memory.size != 0) note_store(record);
}

void Retirements::note_store(const CycleRecord& record) {
  const Occupant& store = record.stages[stage_mem];
  const MemoryAccess& access = record.memory;
  const uint32_t first = access.address & ~3U;
  std::array<uint32_t, 2> words = {access.size < 4 ? read_word_(first) : 0, 0};
  std::memcpy(reinterpret_cast<uint8_t*>(words.data()) + access.address % 4, &access.data,
              access.size);
  storing_ = {store.id, &decoded(store), record.cycle};
  for (uint32_t n = 0; 4 * n < access.size; ++n)
    storing_.stores.push_back({record.cycle, store.pc, true, first + 4 * n, words[n]});
}

void Retirements::pass_on() {
  Retired& retired = waiting_.front().retired;
  retired.unmoved = stays_unmoved(*retired.instruction, registers_) &&
                    std::ranges::all_of(retired.registers, [&](const RegisterWrite& write) {
                      return write.value == registers_[write.reg];
                    });
  for (const RegisterWrite& write : retired.registers) registers_[write.reg] = write.value;
  output_(std::move(retired));
  waiting_.pop_front();
}

void Retirements::finish() {
  if (!storing_.stores.empty()) waiting_.push_back({std::exchange(storing_, {})});
  while (!waiting_.empty()) pass_on();
}

WriteLog::WriteLog(const Listing& listing, const RegisterFile& registers, WordReader read_word,
                   TextSink sink, uint64_t max_bytes)
    : Retirements(listing, registers, std::move(read_word),
                  [this](const Retired& retired) {
                    if (!retired.unmoved)
                      retired.for_each_write([this](const Write& write) { add(write); });
                  }),
      sink_(std::move(sink)),
      room_(max_bytes) {}

void WriteLog::add(const Write& write) {
  if (full_) return;
  Line text;
  char* end = put_write(fmt::format_to(text.data(), FMT_COMPILE("{}"), write.cycle), write);
  *end++ = '\n';
  const std::string_view line(text.data(), end);
  full_ = line.size() > room_;
  if (full_) return;
  room_ -= line.size();
  sink_(line);
}

}  // namespace mipsoc
