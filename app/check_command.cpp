// `mipsoc check`: a student's core against the model, on a program or on random ones.
#include <fmt/core.h>

#include <sstream>

#include "app/command_line.h"
#include "app/terminal.h"
#include "assembler/assembler.h"
#include "cosim/outside/hazard_writer.h"
#include "cosim/outside/shrink.h"
#include "cosim/outside/verdict.h"
#include "model/machine_options.h"
#include "run/problems.h"
#include "soc/memory_console.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/real_number.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

constexpr std::string_view textbook_instructions = "add,sub,and,or,slt,addi,lw,sw,beq,j";
constexpr uint64_t default_length = 200, default_timeout = 20;

Shown parse_ignored(const std::string& list) {
  Shown shown;
  std::istringstream words(list);
  for (std::string word; std::getline(words, word, ',');)
    *std::array{&shown.registers, &shown.stores, &shown.pc}.at(
        parse_choice(word, {"registers", "stores", "pc"})) = false;
  if (!shown.registers && !shown.stores)
    throw std::invalid_argument("nothing would be left to compare");
  return shown;
}

double parse_amount(const std::string& text, double min, std::string_view wanted) {
  const std::optional<double> amount = parse_real<double>(text);
  if (!amount || !(*amount >= min && *amount <= 1e9))
    throw std::invalid_argument(fmt::format("it takes {}", wanted));
  return *amount;
}

std::optional<CycleMargin> cycle_margin(const CommandLine& line) {
  return line.parsed("cycles", [&](const std::string& text) {
    const bool percent = text.ends_with('%');
    const auto period = [](const std::string& given) {
      return parse_amount(given, 1e-9, "a number above 0");
    };
    return CycleMargin{parse_amount(text.substr(0, text.size() - (percent ? 1 : 0)), 0,
                                    "a margin, such as 0, 3 or 5%"),
                       percent, line.parsed("period", period).value_or(1)};
  });
}

class Check {
 public:
  explicit Check(const CommandLine& line)
      : line_(line),
        settings_(line.settings()),
        shown_(line.parsed("ignore", parse_ignored).value_or(Shown{})),
        core_(line.value("against").value(),
              Seconds(line.parsed("timeout",
                                  [](const std::string& text) {
                                    return parse_amount(text, 0.01, "a number of seconds");
                                  })
                          .value_or(default_timeout)),
              cycle_margin(line)) {
    settings_.soc.stop = &stop_flag();
  }

  int program() {
    std::unique_ptr<const ModelRun> reference = on_model(line_.load_program(settings_));
    const std::optional<Ending> ending = reference->ending;
    if (ending && ending->reason == Ending::Reason::fault) {
      tell(problems({*ending, {}}, reference->program));
      throw Failure(status::fault, "the program faults on the model, so it cannot check a core");
    }
    if (reference->writes.empty())
      throw UsageError("the program makes no write that could be compared");

    const CoreRun run = core_.run(std::move(reference));
    if (run.differs()) return report(describe_difference(core_, run));
    const std::string writes = counted(run.reference->writes.size(), "write");
    if (ending && ending->cut_short()) {
      throw Failure(
          status::limit,
          fmt::format("no difference in the first {}, but the program has not ended after {}",
                      writes, counted(run.reference->steps.size(), "instruction")));
    }
    return agreed(run.reference->writes.size() == 1 ? "its one write" : "all " + writes,
                  run.comparison.ran_on()
                      ? "The core ran on past the program's end; those writes are not compared.\n"
                      : "");
  }

  int random(uint64_t programs) {
    const Repertoire repertoire{
        line_.parsed("only", parse_repertoire).value_or(parse_repertoire(textbook_instructions)),
        settings_.map, settings_.soc.machine.delay_slot, settings_.soc.overflow_traps};
    // Some room is left, so that a memory that repeats does not start again at once.
    const uint64_t room = settings_.map.text.size / 4 * 7 / 8;
    const uint64_t length = line_.number("length", 1, std::min<uint64_t>(room, 10'000))
                                .value_or(std::min(room, default_length));
    if (!settings_.soc.machine.interlocks) throw UsageError("--random needs --interlocks on");
    if (const std::string why = why_no_programs(repertoire, length); !why.empty())
      throw UsageError("--only: " + why);

    HazardWriter writer(repertoire, settings_.soc.seed);
    uint64_t writes = 0;
    for (uint64_t number = 1; number <= programs; ++number) {
      const Sketch sketch = writer.next(length);
      std::unique_ptr<const ModelRun> reference = on_model(sketch, repertoire, "random.asm");
      if (reference->writes.empty()) continue;
      const CoreRun run = core_.run(std::move(reference));
      if (run.differs()) return report_random(sketch, writer, repertoire, run, number);
      writes += run.reference->writes.size();
    }
    if (writes == 0) throw UsageError("the programs make no write that could be compared");
    return agreed(fmt::format("all {} of {} (seed {})", counted(writes, "write"),
                              counted(programs, "random program"), settings_.soc.seed),
                  writer.pairs().report(repertoire));
  }

 private:
  std::unique_ptr<const ModelRun> on_model(Program program) const {
    MutedConsole console;
    SocOptions options = options_for(program, settings_, console);
    options.devices.address_of = [](std::string_view) { return std::nullopt; };  // `program` moves
    if (const uint32_t start = program.image.map.text.base;
        options.entry.value_or(program.image.start()) != start || !program.image.word_at(start)) {
      throw UsageError(fmt::format(
          "a core starts at the first word of code.txt, {:#010x}, and this program does not",
          start));
    }
    auto reference = std::make_unique<ModelRun>(std::move(program), std::move(options), shown_);
    if (stop_requested) throw Failure(status::interrupted, "interrupted");
    return reference;
  }

  std::unique_ptr<const ModelRun> on_model(const Sketch& sketch, const Repertoire& repertoire,
                                           const std::string& name) const {
    Assembly assembly = assemble({SourceFile(name, source_of(sketch, repertoire))},
                                 {settings_.map, repertoire.delay_slot});
    if (!assembly.ok) throw Failure(status::assembly_error, assembly.messages());
    std::unique_ptr<const ModelRun> reference = on_model(std::move(assembly.program));
    if (reference->ending && reference->ending->cut_short())
      throw Failure(status::limit, "a random program reached the limit on cycles or time");
    return reference;
  }

  int report_random(const Sketch& sketch, HazardWriter& writer, const Repertoire& repertoire,
                    const CoreRun& failed, uint64_t number) {
    const std::string stem = fmt::format("check-{}-{}", settings_.soc.seed, number);
    const std::string name = unused_name(stem, {".asm"}) + ".asm";
    write_file("-", fmt::format("The core fails random program {} (seed {}), of {}.\n",
                                with_commas(number), settings_.soc.seed,
                                counted(sketch.size(), "instruction")));
    Sketch shortest = sketch;
    if (core_.has_printed(false) ||
        core_.has_printed(true)) {  // or else the bench is at fault, on any program
      shortest = shrink(sketch, repertoire, writer, [&](const Sketch& candidate) {
        const std::optional<CoreRun> run =
            core_.try_variation(on_model(candidate, repertoire, name), failed);
        return run && run->differs();
      });
    }
    const CoreRun run = core_.run(on_model(shortest, repertoire, name));
    const bool repeats = run.differs();
    if (repeats && shortest.size() < sketch.size())
      write_file("-", fmt::format("Shrunk to {}.\n", counted(shortest.size(), "instruction")));
    if (!repeats)
      write_file("-", "It could not be shrunk: the core does not always do the same.\n");
    report("\n" + describe_difference(core_, repeats ? run : failed));
    write_file(name, source_of(repeats ? shortest : sketch, repertoire));
    return report(fmt::format(
        "\nSaved as {}. To see it again, name that file in place of --random.\n", name));
  }

  static int report(const std::string& text) {
    write_file("-", text);
    return status::difference;
  }

  int agreed(const std::string& what, const std::string& more) const {
    std::string text = fmt::format("The core agrees with the model on {}{}.\n", what,
                                   core_.margin() ? ", and on their cycles" : "");
    if (const auto ignored = line_.value("ignore"))
      text += fmt::format("Not compared: {}.\n", *ignored);
    if (core_.was_stopped())
      text += "The command did not end after its last write, so it was stopped.\n";
    if (!line_.has("quiet")) write_file("-", text + more);
    return 0;
  }

  const CommandLine& line_;
  Settings settings_;
  Shown shown_;
  OutsideCore core_;
};

}  // namespace

int check_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc check [OPTIONS] FILE...|--random N --against COMMAND",
       "Writes the program as code.txt and data.txt in a scratch folder, runs the command there, "
       "and\n"
       "compares the writes that it prints with the model's. The status is 0 if they agree, 1 if "
       "they\n"
       "differ, and another if the command failed.",
       {{"against", CommandOption::value, "COMMAND",
         "a shell command that simulates the core; name files by their full paths"},
        {"random", CommandOption::value, "N", "check N random programs, and shrink one that fails"},
        {"only", CommandOption::value, "LIST",
         "their instructions [add,sub,and,or,slt,addi,lw,sw,beq,j]"},
        {"length", CommandOption::value, "N", "how many each has [200]"},
        {"ignore", CommandOption::value, "LIST",
         "what the core does not print: stores, registers or pc"},
        {"cycles", CommandOption::value, "MARGIN",
         "hold each write to the model's cycle, within so many cycles or N%"},
        {"period", CommandOption::value, "TIME",
         "one cycle, in the times that the core prints [1]"},
        {"timeout", CommandOption::value, "SECONDS", "the longest that the command may run [20]"},
        {"quiet", CommandOption::flag, "", "print nothing if they agree"}}});
  if (line.value("against").value_or("").empty())
    throw UsageError("--against must give the command that simulates the core");
  if (line.has("period") && !line.has("cycles")) throw UsageError("--period goes with --cycles");
  const std::optional<uint64_t> programs = line.number("random", 1, 1'000'000);
  if (programs && !line.files().empty()) throw UsageError("--random takes no source file");
  return programs ? Check(line).random(*programs) : Check(line).program();
}

}  // namespace mipsoc
