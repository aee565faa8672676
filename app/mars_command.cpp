#include <fmt/core.h>

#include <cstring>
#include <set>

#include "app/command_line.h"
#include "app/terminal.h"
#include "assembler/assembler.h"
#include "assembler/dump.h"
#include "course/mars/messages.h"
#include "run/figures.h"
#include "run/text_file.h"
#include "support/output_file.h"

namespace mipsoc {
namespace {

using Reason = Ending::Reason;

const CommandSyntax syntax = {
    "mipsoc mars WORD...",
    "Stands in for 'java -jar Mars.jar', with its words, output and statuses "
    "(docs/mars-scripts.md).\n\n"
    "  FILE  p               source files; add the first one's whole folder\n"
    "  a  np  we             assemble only; no pseudo-instructions; warnings are errors\n"
    "  db  sm  smc  mc NAME  delayed branches; start at main; self-modifying code; memory map\n"
    "  nc  me  aeN  seN      no banner; messages to stderr; status after an assembly or run error\n"
    "  N  ic                 stop after N steps; print the instruction count\n"
    "  t0  A-B               print a register, or the words from A to B\n"
    "  hex  dec  ascii  b    their format; b leaves out names\n"
    "  dump SEGMENT FORMAT FILE\n"
    "  pa ARGUMENT...        the rest are the program's",
    {{"stats", CommandOption::output, "FILE", "write the figures as JSON; - is standard output"}}};

// Counts as MARS's `ic` does, and notes the pages that stores touch.
class MarsObserver : public CycleListener {
 public:
  explicit MarsObserver(const MemoryMap& map) : text_(map.text) {}

  void on_cycle(const CycleRecord& record) override {
    const bool ran = record.retired || (record.exception != Exception::none &&
                                        record.exception != Exception::interrupt);
    if (ran) fetch(record.stages[stage_wb].pc);
    if (record.memory.write && record.memory.address / page_size != last_page_) {
      pages.insert((last_page_ = record.memory.address / page_size) * page_size);
    }
  }

  // Only user text counts, and not the same address twice running.
  void fetch(uint32_t pc) {
    if (text_.contains(pc) && std::exchange(last_pc_, pc) != pc) ++count;
  }

  uint64_t count = 0;
  std::set<uint32_t> pages;

 private:
  AddressRange text_;
  uint32_t last_pc_ = 0;
  uint32_t last_page_ = UINT32_MAX;
};

// Scripts compare what is printed, so it says no more than MARS would.
class MarsTerminal : public Terminal {
 public:
  MarsTerminal() : Terminal(false) {}

  void note(std::string_view /*message*/) override {}
};

class MarsRun {
 public:
  MarsRun(const MarsWords& words, const CommandLine& line)
      : words_(words), line_(line), settings_(line.settings()), observer_(settings_.map) {}

  void say(std::string_view text) {
    terminal_.write(words_.messages_to_stderr ? Console::Stream::error : Console::Stream::output,
                    text);
  }

  int run() {
    if (!words_.no_banner) say("mipsoc, standing in for MARS 4.5\n\n");
    say(words_.remarks);
    for (const std::string& complaint : words_.complaints) say(complaint + "\n");
    int exit_status = 0;
    if (words_.complaints.empty() && !words_.files.empty()) exit_status = assemble_and_run();
    terminal_.finish();
    return exit_status;
  }

 private:
  Assembly assemble_files(bool stubs) const {
    Sources sources;
    for (const std::string& path : words_.files) sources.push_back(read_input(path));
    AssemblerOptions options = settings_.assembler_options();
    options.dialect = settings_.dialect.value_or(Dialect::mars);
    options.pseudo_instructions = !words_.no_pseudo;
    options.stubs = stubs;
    options.warn_of_unsigned_data = true;
    return assemble(std::move(sources), options);
  }

  int assemble_and_run() {
    const Assembly assembly = assemble_files(true);
    const Program& program = assembly.program;
    // Scripts compare output, so a warning that MARS does not give must not join it.
    const auto shown = [](const Diagnostic& d) {
      return d.severity == Diagnostic::Severity::error || d.in_mars_too;
    };
    std::string messages;
    for (const Diagnostic& diagnostic : assembly.diagnostics) {
      if (shown(diagnostic)) messages += mars::diagnostic_line(diagnostic, program.sources);
    }
    if (!assembly.ok || (words_.warnings_are_errors && !messages.empty())) {
      say(messages.append(mars::terminated));
      return words_.assembly_error_status;
    }
    if (!messages.empty()) say(messages + "\n");

    line_.check_outputs(inputs_of(program.sources, settings_));
    if (!words_.dumps.empty()) dumped_ = assemble_files(false).program;
    const int exit_status = words_.assemble_only ? 0 : simulate(program);
    write_dumps();
    return exit_status;
  }

  int simulate(const Program& program) {
    for (const Symbol& symbol : program.symbols) {
      if (words_.start_at_main && symbol.name == "main" && symbol.global &&
          program.image.map.is_text(symbol.address)) {
        settings_.soc.entry = symbol.address;
      }
    }
    settings_.soc.self_modifying = words_.self_modifying;
    settings_.soc.stop = &stop_flag();
    Simulation simulation(program, settings_, terminal_);
    if (words_.count_instructions || !words_.dumps.empty()) simulation.listen(observer_);

    const bool at_limit = !run_to_step_limit(simulation, program);
    const RunResult result = at_limit ? simulation.result({Reason::max_cycles}) : simulation.run();
    if (result.ending.reason == Reason::interrupted) {
      terminal_.finish();
      throw Failure(status::interrupted, "interrupted at " + place_of(result.ending.pc, program));
    }
    if (!at_limit) look_at_memory(simulation, program);

    const Ending& ending = result.ending;
    const bool error = ending.reason == Reason::fault || ending.reason == Reason::main_returned;
    if (error) say(mars::run_error(ending, program, simulation.core()).append(mars::terminated));
    if (at_limit)
      say(fmt::format("\nProgram terminated when maximum step limit {} reached.\n",
                      words_.step_limit));
    if (ending.reason == Reason::end_of_text) observer_.fetch(simulation.core().halt().detail);
    if (words_.count_instructions) say(fmt::format("\n{}\n", observer_.count));
    say("\n" + mars::register_lines(words_, simulation.core().registers()) + memory_lines_);

    warn_of_settings(result, program, at_limit);
    if (const auto path = line_.value("stats"))
      write_file(*path, stats_text(result, program, settings_));
    return error ? words_.run_error_status : at_limit ? 0 : result.exit_status();
  }

  // MARS has words of its own for how a run ends, but none for what mipsoc's settings bring about.
  void warn_of_settings(RunResult result, const Program& program, bool at_step_limit) {
    if (result.ending.cut_short() && !at_step_limit)
      terminal_.warn("the run " + headline(result.ending, program));
    result.ending = {};
    result.start_was_chosen = true;
    terminal_.write(Console::Stream::error, problems(result, program));
  }

  // Returns false if the limit stopped the program. The store behind the last step is already in
  // MEM as that step retires, so memory is looked at before each of the last cycles.
  bool run_to_step_limit(Simulation& simulation, const Program& program) {
    if (words_.step_limit == 0) return true;
    const Core& core = simulation.core();
    if (simulation.run_until(0)) return true;
    for (uint64_t left = 0; (left = words_.step_limit - core.statistics().instructions) > 0;) {
      if (left == 1) look_at_memory(simulation, program);
      const std::optional<Ending> ending =
          simulation.run_until(core.cycles() + std::max<uint64_t>(left - 1, 1));
      // MARS finds that it has run off the end only by trying one more step.
      if (ending)
        return ending->reason != Reason::end_of_text ||
               core.statistics().instructions < words_.step_limit;
    }
    return false;
  }

  void look_at_memory(const Simulation& simulation, const Program& program) {
    memory_lines_ = mars::memory_lines(words_, simulation, program.image);
    if (words_.dumps.empty()) return;
    const MemoryMap& map = program.image.map;
    for (const AddressRange& range : {map.data, map.stack, map.kernel_data}) {
      for (uint32_t address = range.base; range.contains(address); address += page_size) {
        const std::vector<uint8_t> bytes = simulation.read_memory(address, page_size);
        const bool written =
            program.image.data.contains(address) || observer_.pages.contains(address) ||
            std::any_of(bytes.begin(), bytes.end(), [](uint8_t byte) { return byte != 0; });
        if (written) std::memcpy(dumped_.image.data[address].data(), bytes.data(), page_size);
      }
    }
  }

  void write_dumps() {
    for (const auto& [segment, format, file] : words_.dumps) {
      try {
        const std::string bytes = dump(dumped_, segment, format);
        if (bytes.empty()) say("This segment has not been written to, there is nothing to dump.\n");
        if (!bytes.empty()) write_file(file, bytes);
      } catch (const std::invalid_argument& error) {
        say(fmt::format("Error while attempting to save dump: {}\n", error.what()));
      } catch (const Failure& failure) {
        if (failure.status != status::usage) throw;
        say(fmt::format("Error while attempting to save dump, file {} was not found!\n", file));
      }
    }
  }

  const MarsWords& words_;
  const CommandLine& line_;
  Settings settings_;
  MarsTerminal terminal_;
  MarsObserver observer_;
  Program dumped_;  // with MARS's own word for a branch that is out of reach
  std::string memory_lines_;
};

}  // namespace

int mars_command(const Arguments& arguments) {
  const MarsWords words = read_mars_words(arguments);
  CommandLine line(words.help                 ? Arguments{"--help"}
                   : words.complaints.empty() ? words.flags
                                              : Arguments(),
                   syntax);
  for (const MarsWords::Dump& dump : words.dumps)
    line.outputs().add(dump.file, Outputs::Kind::dump_if_possible);
  return MarsRun(words, line).run();
}

}  // namespace mipsoc
