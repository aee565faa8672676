// Watches each instruction of a test's run, for the rules that only a run can show to be broken.
#pragma once

#include "course/grade/convention.h"
#include "model/cycle_record.h"

namespace mipsoc {

class Inspector final : public CycleListener {
 public:
  static bool is_needed(const TestSpec& test, const OwnCode& own);

  // Of a core that has not started. It looks no further than `last_cycle`.
  Inspector(const TestSpec& test, const OwnCode& own, const Core& core, uint64_t last_cycle);

  // After the run, in words for the student. Empty if no rule was broken.
  std::string verdict();

 private:
  // An overlapped operation writes its result after it retires. Those behind it wait for that.
  struct Retired {
    InstructionId id = 0;
    Decoded instruction;
    bool taken = false;
    bool waits = false;
    bool in_handler = false;  // it is the first there
    std::vector<RegisterWrite> writes = {};
  };

  void on_cycle(const CycleRecord& record) override;
  bool wants_until(uint64_t /*cycle*/) const override { return watching_; }
  void pass_on(const CycleRecord& record);

  const TestSpec& test_;
  const OwnCode& own_;
  const uint64_t last_cycle_;
  const bool checks_words_;
  bool watching_ = true;
  bool trapped_ = false;
  std::string fault_;
  std::optional<ConventionChecker> convention_;
  std::unordered_map<uint32_t, Decoded> decoded_;  // by address
  std::deque<Retired> retired_;
};

}  // namespace mipsoc
