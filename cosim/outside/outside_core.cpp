#include "cosim/outside/outside_core.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "cosim/outside/hex_files.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/scratch_folder.h"
#include "support/shell_command.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

// How long a command may go on once its writes decide the matter.
constexpr Seconds first_grace{3}, later_grace{0.25};

constexpr rlim_t most_core_memory = rlim_t{4} << 30, most_core_file = rlim_t{1} << 30;
constexpr size_t chatter_lines = 8;

std::optional<WrongTime> first_wrong_time(const Comparison& comparison, const CycleMargin& margin) {
  const std::vector<Expected>& writes = comparison.reference().writes;
  std::optional<size_t> first;
  const auto cycle = [&](size_t n) { return static_cast<double>(writes[n].write.cycle); };
  for (size_t n = 0; n < writes.size(); ++n) {
    const Printed* printed = comparison.match(n);
    if (printed == nullptr) continue;
    if (!printed->time) {
      throw Failure(status::command_failed,
                    "--cycles needs the time before each @, and the core printed " + printed->text);
    }
    if (!first) first = n;
    const double allowed = margin.percent
                               ? margin.amount / 100 * (cycle(writes.size() - 1) - cycle(*first))
                               : margin.amount;
    const double cycles =
        (*printed->time - comparison.match(*first)->time.value_or(0)) / margin.period;
    // A core may write its registers on the other edge of the clock from its memory.
    if (!(std::abs(cycles - (cycle(n) - cycle(*first))) <= allowed + 0.501))
      return WrongTime{*first, n, cycles};
  }
  return std::nullopt;
}

[[noreturn]] void command_failed(const CoreRun& run, const ChildEnd& end) {
  throw Failure(status::command_failed,
                fmt::format("the command {}, after {}. It runs in a scratch folder, so it must "
                            "name your files by their full paths.{}",
                            end.signal != 0 ? fmt::format("was ended by signal {} ({})", end.signal,
                                                          strsignal(end.signal))
                                            : fmt::format("failed with status {}", end.exit_code),
                            counted(run.comparison.count(), "write"), last_chatter(run)));
}

}  // namespace

std::string last_chatter(const CoreRun& run) {
  std::string text = run.chatter.empty() ? "" : " The last of what else it printed:\n";
  for (const std::string& line : run.chatter) text += "\n  " + printable(line);
  return text;
}

CoreRun OutsideCore::watch(std::unique_ptr<const ModelRun> reference, Seconds timeout,
                           Seconds grace) const {
  const ScratchFolder folder;
  write_file(folder.path() + "/code.txt", code_in_hex(reference->program.image));
  write_file(folder.path() + "/data.txt", data_in_hex(reference->program.image));
  CoreRun run{std::move(reference)};
  Comparison& comparison = run.comparison;

  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  const auto take_line = [&](std::string_view line) {
    std::vector<Printed> writes = writes_in(line, !run.reference->shown.pc);
    if (!writes.empty()) run.last_write = elapsed();
    for (Printed& write : writes) comparison.add(std::move(write));
    if (!writes.empty()) return;
    run.chatter.emplace_back(line.substr(0, 200));
    if (run.chatter.size() > chatter_lines) run.chatter.pop_front();
  };
  // The cap on its time only ends what would outlive us.
  const ResourceCaps caps{(static_cast<rlim_t>(timeout.count()) + 10) * host_cores(),
                          most_core_memory};
  ShellCommand command(command_, folder.path(), caps, most_core_file);
  Seconds deadline = timeout;
  while (!run.end && elapsed() < deadline && !comparison.has_enough()) {
    run.end = command.read(take_line);
    if (stop_requested) throw Failure(status::interrupted, "interrupted");
    if (comparison.has_wrong_write()) {
      const bool awaits_older = comparison.first_difference().value().printed == nullptr;
      deadline = std::min(deadline, elapsed() + (awaits_older ? first_grace : later_grace));
    }
    if (comparison.complete() && comparison.count() != 0)
      deadline = std::min(deadline, elapsed() + grace);
  }

  if (comparison.has_wrong_write()) return run;
  if (run.end && !run.end->ok()) command_failed(run, *run.end);
  const bool stuck = comparison.count() != 0 && run.last_write < timeout / 2;
  if (!run.end && !comparison.complete() && !stuck) {
    throw Failure(status::limit,
                  fmt::format("the command was stopped after {:g} s, when it had printed {} of {}; "
                              "--timeout gives it longer.{}",
                              timeout.count(), with_commas(comparison.count()),
                              counted(run.reference->writes.size(), "write"), last_chatter(run)));
  }
  if (margin_ && comparison.complete()) run.wrong_time = first_wrong_time(comparison, *margin_);
  return run;
}

CoreRun OutsideCore::run(std::unique_ptr<const ModelRun> reference) {
  CoreRun run = watch(std::move(reference), timeout_, endless_ ? later_grace : first_grace);
  for (const bool store : {false, true})
    printed_[store ? 1 : 0] |= !run.comparison.printed(store).empty();
  endless_ = endless_ || (!run.end && !run.differs());
  return run;
}

std::optional<CoreRun> OutsideCore::try_variation(std::unique_ptr<const ModelRun> reference,
                                                  const CoreRun& failed) {
  const auto hangs = [](const CoreRun& run) {
    return !run.end && !run.comparison.complete() && !run.comparison.has_wrong_write();
  };
  try {
    const Seconds patience = Seconds(hangs(failed) ? 0.5 : 3) + 4 * failed.last_write;
    const bool wrote_more = failed.comparison.complete() && failed.comparison.has_wrong_write();
    CoreRun run = watch(std::move(reference), std::min(timeout_, patience),
                        wrote_more && !endless_ ? first_grace : later_grace);
    if (hangs(run) && !hangs(failed)) return std::nullopt;
    return run;
  } catch (const Failure& failure) {
    if (failure.status != status::command_failed && failure.status != status::limit) throw;
    return std::nullopt;
  }
}

}  // namespace mipsoc
