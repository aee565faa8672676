// Holds what a core prints to the model's writes. Register writes must come in their order, and
// stores in theirs, but a pipeline makes a store before the register write ahead of it.
#pragma once

#include "cosim/outside/model_run.h"
#include "cosim/outside/printed.h"

namespace mipsoc {

bool same_write(const Write& write, const Printed& printed, Shown shown);

struct WrongWrite {
  size_t position = 0;  // how many of the model's writes come before it
  bool store = false;
  size_t ordinal = 0;                  // among what the core printed of that kind
  const Expected* expected = nullptr;  // the model's next of that kind, if it has one
  const Printed* printed = nullptr;    // the core's
};

class Comparison {
 public:
  explicit Comparison(const ModelRun& reference);

  void add(Printed printed);

  // One that the core has printed. Without one, all has been printed if `complete()`.
  bool has_wrong_write() const { return first_wrong(false) || first_wrong(true); }
  bool complete() const;
  bool has_enough() const;  // to say what went wrong

  // A write that is missing counts too.
  std::optional<WrongWrite> first_difference() const;

  // Writes that the core made as it ran on from the program's end.
  bool ran_on() const;

  const ModelRun& reference() const { return reference_; }
  const std::vector<Printed>& printed(bool store) const { return kinds_[store ? 1 : 0].printed; }
  size_t count() const { return count_; }

  // What the core printed for the model's nth write, if it was right.
  const Printed* match(size_t n) const;

 private:
  struct Kind {
    std::vector<size_t> expected;  // positions among the model's writes
    size_t next = 0;
    std::vector<Printed> printed;
    std::optional<WrongWrite> unmatched;
    size_t awaited = 0;           // how many right writes were yet to come at that moment
    bool follows_run_on = false;  // the other kind had shown that the core was past the end
  };

  std::optional<WrongWrite> first_wrong(bool store) const;
  bool is_past_the_end(const Kind& kind) const;

  const ModelRun& reference_;
  std::array<Kind, 2> kinds_;                   // register writes, and stores
  std::vector<std::optional<size_t>> matches_;  // an ordinal for each of the model's writes
  size_t reached_ = 0;                          // the position after the latest that is matched
  size_t awaited_ = 0;
  size_t count_ = 0;
};

}  // namespace mipsoc
