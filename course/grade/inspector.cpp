#include "course/grade/inspector.h"

#include <algorithm>

#include "course/grade/instruction_rules.h"

namespace mipsoc {

bool Inspector::is_needed(const TestSpec& test, const OwnCode& own) {
  return !own.files.empty() && (test.convention != Convention::unchecked ||
                                (test.instructions.any() && can_run_data(own)));
}

Inspector::Inspector(const TestSpec& test, const OwnCode& own, const Core& core,
                     uint64_t last_cycle)
    : test_(test),
      own_(own),
      last_cycle_(last_cycle),
      checks_words_(test.instructions.any() && can_run_data(own)) {
  if (test.convention != Convention::unchecked)
    convention_.emplace(test, own, core.next_pc(), core.registers());
}

void Inspector::on_cycle(const CycleRecord& record) {
  if (!watching_) return;
  const Occupant& last = record.stages[stage_wb];
  if (checks_words_ && record.retired)
    fault_ = run_against(test_.instructions, own_, last.pc, last.word);
  if (convention_ && fault_.empty()) pass_on(record);
  watching_ = fault_.empty() && record.cycle <= last_cycle_;
}

void Inspector::pass_on(const CycleRecord& record) {
  if (record.frozen()) return;
  const Occupant& last = record.stages[stage_wb];
  if (record.retired) {
    const auto [known, added] = decoded_.try_emplace(last.pc);
    if (added || known->second.word != last.word) known->second = decode_word(last.word, last.pc);
    retired_.push_back(
        {last.id, known->second, record.taken, true, std::exchange(trapped_, false)});
  }
  trapped_ = trapped_ || (record.exception != Exception::none && !record.syscall);

  for (const RegisterWrite& write : record.writes) {
    const auto writer = std::ranges::find_if(retired_, [&](const Retired& one) {
      return one.waits && one.instruction.is_destination(write.reg) &&
             std::ranges::count(one.writes, write.reg, &RegisterWrite::reg) == 0;
    });
    if (writer != retired_.end()) {
      writer->writes.push_back(write);
    } else if (!retired_.empty()) {  // a syscall's
      retired_.back().writes.push_back(write);
    }
  }
  for (Retired& one : retired_) {
    one.waits = one.waits && std::ranges::any_of(record.units, [&](const Occupant& operation) {
                  return operation.id == one.id && operation.place.stage != stage_wb;
                });
  }

  for (; !retired_.empty() && !retired_.front().waits && fault_.empty(); retired_.pop_front()) {
    const Retired& one = retired_.front();
    if (one.in_handler) convention_->enter_handler();
    convention_->follow(one.instruction, one.taken, one.writes);
    fault_ = convention_->breach();
  }
}

std::string Inspector::verdict() {
  if (!watching_ || !convention_) return fault_;
  convention_->finish();
  return convention_->breach();
}

}  // namespace mipsoc
