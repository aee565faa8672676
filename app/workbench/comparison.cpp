#include "app/workbench/comparison.h"

#include <fmt/core.h>

#include <chrono>

#include "app/children.h"
#include "app/figures.h"
#include "soc/file_system.h"
#include "soc/memory_console.h"

namespace mipsoc {
namespace {

constexpr std::chrono::seconds longest_trial(1);

struct Count {
  Statistics statistics;
  bool whole = false;
};

class MutedConsole : public MemoryConsole {
 public:
  using MemoryConsole::MemoryConsole;
  void write(Stream /*stream*/, std::string_view /*bytes*/) override {}
};

// Reads real files, and only pretends to write.
class DryFiles : public FileTable {
 public:
  using FileTable::FileTable;

  int open(const std::string& name, int32_t flags) override {
    return flags == 0 ? FileTable::open(name, flags) : pretended;
  }
  bool is_open(int32_t descriptor, bool writing) override {
    return writing ? descriptor == pretended : FileTable::is_open(descriptor, writing);
  }
  int write(int32_t /*descriptor*/, std::string_view /*bytes*/) override { return 0; }

 private:
  static constexpr int pretended = 99;
};

Count count(const Trial& trial, const std::string& input) {
  const std::optional<std::string> bytes = run_in_child([&] {
    MutedConsole console(input);
    Settings settings = trial.settings;
    DryFiles files(settings.soc.allowed_dirs, console);
    settings.soc.files = &files;
    Simulation simulation(trial.program, settings, console);
    const auto deadline = std::chrono::steady_clock::now() + longest_trial;
    std::optional<Ending> ending;
    while (!ending && std::chrono::steady_clock::now() < deadline) {
      ending = simulation.run_until(simulation.core().cycles() + 100'000);
    }
    const Count result{simulation.core().statistics(),
                       ending && ending->reason < Ending::Reason::fault};
    return std::string(reinterpret_cast<const char*>(&result), sizeof result);
  });
  Count result;
  if (bytes) bytes->copy(reinterpret_cast<char*>(&result), sizeof result);
  return result;
}

}  // namespace

std::string compare_machines(const Trial& before, const Trial& after, const std::string& input) {
  const auto [a, a_whole] = count(before, input);
  const auto [b, b_whole] = count(after, input);
  const std::string cpi = fmt::format("CPI {:.3f} → {:.3f}", a.cpi(), b.cpi());
  const std::string cycles =
      fmt::format("{} → {} cycles", with_commas(a.cycles), with_commas(b.cycles));
  if (a_whole && b_whole) return fmt::format("The whole run: {}, {}.", cycles, cpi);
  if (a.instructions == b.instructions) {
    return fmt::format("Up to where it faults or wants more input: {}, {}.", cycles, cpi);
  }
  return fmt::format("The run does not end at once. Over its first {} and {} instructions: {}.",
                     with_commas(a.instructions), with_commas(b.instructions), cpi);
}

}  // namespace mipsoc
