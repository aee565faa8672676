// A student's core, as a command that reads code.txt and prints its writes.
#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "cosim/outside/comparison.h"
#include "support/children.h"

namespace mipsoc {

using Seconds = std::chrono::duration<double>;

// How far the core's cycles may be from the model's.
struct CycleMargin {
  double amount = 0;
  bool percent = false;  // of the model's, from its first write to its last
  double period = 1;     // of the core's clock, in the units of the times that it prints
};

// The first write at which the core is further from the model than the margin.
struct WrongTime {
  size_t first = 0, position = 0;  // among the model's writes: cycles count from the first
  double cycles = 0;
};

// One program, on the model and on the core.
struct CoreRun {
  std::unique_ptr<const ModelRun> reference;
  Comparison comparison{*reference};
  std::optional<ChildEnd> end = {};      // none if we stopped it
  Seconds last_write{};                  // since it started
  std::deque<std::string> chatter = {};  // the last of its other lines
  std::optional<WrongTime> wrong_time = {};

  bool differs() const { return wrong_time || comparison.first_difference(); }
};

class OutsideCore {
 public:
  OutsideCore(std::string command, Seconds timeout, std::optional<CycleMargin> margin)
      : command_(std::move(command)), timeout_(timeout), margin_(margin) {}

  // Throws Failure if the command does not show whether the core agrees.
  CoreRun run(std::unique_ptr<const ModelRun> reference);

  // For a variation of a program that has `failed`. It waits less, and gives nothing if in doubt.
  std::optional<CoreRun> try_variation(std::unique_ptr<const ModelRun> reference,
                                       const CoreRun& failed);

  const std::optional<CycleMargin>& margin() const { return margin_; }
  bool has_printed(bool store) const { return printed_[store ? 1 : 0]; }  // in any run
  bool was_stopped() const { return endless_; }

 private:
  CoreRun watch(std::unique_ptr<const ModelRun> reference, Seconds timeout, Seconds grace) const;

  std::string command_;
  Seconds timeout_;
  std::optional<CycleMargin> margin_;
  std::array<bool, 2> printed_{};
  bool endless_ = false;  // it has gone on running after its last write
};

// For a message: indented, after a heading. Empty if there is none.
std::string last_chatter(const CoreRun& run);

}  // namespace mipsoc
