#include "app/command_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "app/compiled.h"
#include "app/project.h"
#include "assembler/assembler.h"
#include "assembler/hints.h"
#include "compiler/languages.h"
#include "model/machine_options.h"
#include "run/text_file.h"
#include "support/output_file.h"
#include "support/streams.h"
#include "support/text.h"
#include "support/words.h"

namespace mipsoc {
namespace {

Arguments split_flags(const std::string& text) { return split_words(text, WordsOf::command_line); }

namespace po = boost::program_options;

// Takes exactly as many values as its syntax has words.
class Values : public po::typed_value<std::string> {
 public:
  explicit Values(std::string_view syntax)
      : typed_value(nullptr),
        syntax_(syntax),
        count_(syntax.empty() ? 0 : 1 + std::count(syntax.begin(), syntax.end(), ' ')) {}

  std::string name() const override { return syntax_; }
  unsigned min_tokens() const override { return static_cast<unsigned>(count_); }
  unsigned max_tokens() const override { return min_tokens(); }

 private:
  std::string syntax_;
  ptrdiff_t count_;
};

po::options_description describe(const CommandSyntax& syntax, bool all_settings) {
  constexpr unsigned width = 100;
  po::options_description own("Options", width), program("Program", width),
      devices("Devices", width),
      machine("Machine (defaults in brackets; docs/timing.md has the rules)", width);
  const auto add = [](po::options_description& group, std::string_view name,
                      std::string_view values, std::string_view help) {
    group.add_options()(std::string(name).c_str(), new Values(values), std::string(help).c_str());
  };
  for (const CommandOption& option : syntax.options) {
    add(own, option.name, option.syntax, option.help);
  }
  if (syntax.only_settings.empty() || std::ranges::count(syntax.only_settings, "dialect") != 0)
    add(own, "cflags", "FLAGS", "more flags for the C or C++ compiler, after -static -g -O2");
  add(own, "config", "FILE", "read settings from an INI file; flags override it");
  add(own, "help,h", "", "show this help");
  for (const Setting& setting : setting_table()) {
    const auto& only = syntax.only_settings;
    if (!all_settings && !only.empty() &&
        std::find(only.begin(), only.end(), setting.name) == only.end())
      continue;
    add(*std::array{&program, &devices, &machine}.at(static_cast<size_t>(setting.group)),
        setting.name, setting.syntax, setting.help);
  }
  po::options_description all(width);
  for (const po::options_description* group : {&own, &program, &devices, &machine}) {
    if (!group->options().empty()) all.add(*group);
  }
  return all;
}

std::vector<po::option> parse(const Arguments& words, const po::options_description& options) {
  namespace style = po::command_line_style;
  try {
    return po::command_line_parser(words)
        .options(options)
        .style(style::unix_style & ~style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> flags;
    for (const auto& option : options.options()) flags.push_back("--" + option->long_name());
    const std::string name = error.get_option_name();
    const std::string hint =
        suggest(name, std::vector<std::string_view>(flags.begin(), flags.end()));
    throw UsageError(fmt::format("unknown option {}; {}", in_quotes(name),
                                 hint.empty() ? "--help lists the options" : hint));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

// Boost would take the --quiet of "--vcd --quiet" for a value.
void refuse_option_as_value(const po::option& given) {
  for (size_t i = 1; i < given.original_tokens.size(); ++i) {
    if (!given.original_tokens[i].starts_with("--")) continue;
    throw UsageError(fmt::format("--{} needs a value before {}", given.string_key,
                                 in_quotes(given.original_tokens[i])));
  }
}

}  // namespace

CommandLine::CommandLine(const Arguments& arguments, const CommandSyntax& syntax) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end()) program_arguments_.assign(dashes + 1, arguments.end());
  const po::options_description description = describe(syntax, syntax.ignores_other_settings);

  std::vector<IniEntry> flags;
  for (const po::option& given : parse({arguments.begin(), dashes}, description)) {
    const std::string& name = given.string_key;
    const auto own = std::find_if(syntax.options.begin(), syntax.options.end(),
                                  [&](const CommandOption& option) { return option.name == name; });
    if (name == "help") {
      std::ostringstream text;
      text << "usage: " << syntax.usage << "\n\n"
           << syntax.description << "\n"
           << describe(syntax, false);
      write_file("-", text.str());
      throw HelpShown{};
    }
    refuse_option_as_value(given);
    if (name.empty()) {
      files_.push_back(given.value.at(0));
    } else if (own == syntax.options.end() && name != "config" && name != "cflags") {
      flags.push_back({"", name, given.value.at(0), ""});
    } else {
      if (has(name) && !given.value.empty() && (own == syntax.options.end() || !own->repeatable)) {
        throw UsageError(fmt::format("--{} is given twice", name));
      }
      values_[name].insert(values_[name].end(), given.value.begin(), given.value.end());
    }
  }
  for (const CommandOption& option : syntax.options) add_outputs(option);
  if (const std::optional<std::string> path = value("config")) entries_ = read_config(*path);
  entries_.insert(entries_.end(), flags.begin(), flags.end());
}

void CommandLine::add_outputs(const CommandOption& option) {
  const auto given = values_.find(std::string(option.name));
  if (option.kind != CommandOption::output || given == values_.end()) return;
  const size_t count = 1 + static_cast<size_t>(std::ranges::count(option.syntax, ' '));
  for (size_t last = count - 1; last < given->second.size(); last += count) {
    std::string& path = given->second[last];
    if (Destination(path).descriptor == STDOUT_FILENO) path = "-";
    outputs_.add(path, option.output_kind);
  }
}

std::optional<std::string> CommandLine::value(const std::string& option) const {
  return has(option) ? std::optional(values_.at(option).back()) : std::nullopt;
}

std::vector<std::string> CommandLine::values(const std::string& option) const {
  return has(option) ? values_.at(option) : std::vector<std::string>();
}

std::optional<uint64_t> CommandLine::number(const std::string& option, uint64_t min,
                                            uint64_t max) const {
  return parsed(option, [&](const std::string& text) { return parse_number(text, min, max); });
}

void CommandLine::refuse(const std::string& option, std::string_view reason) const {
  throw UsageError(
      fmt::format("--{} cannot be {}: {}", option, in_quotes(values_.at(option).back()), reason));
}

Settings CommandLine::settings(std::vector<IniEntry> entries, const Settings& defaults) const {
  // Compilers rely on delay slots.
  if (names_compiled_program(files_)) entries.insert(entries.begin(), {"", "delay-slot", "on", ""});
  Settings settings = make_settings(entries, defaults);
  if (!program_arguments_.empty()) settings.soc.arguments = program_arguments_;
  outputs_.keep_from_program(settings.soc.writing);
  return settings;
}

Program CommandLine::load_program(const Settings& settings) const {
  if (files_.empty()) throw UsageError("no source file is named; --help shows the usage");
  std::error_code unreadable;
  const bool project = files_.size() == 1 && std::filesystem::is_directory(files_[0], unreadable);
  const std::vector<std::string> files = project ? files_of_project(files_[0]) : files_;
  if (has("cflags") && std::ranges::none_of(files, is_c_source))
    throw UsageError("--cflags is for C or C++ sources, and none is named");
  if (names_compiled_program(files)) {
    std::vector<std::string> inputs = inputs_of({}, settings);
    inputs.insert(inputs.end(), files.begin(), files.end());
    check_outputs(std::move(inputs));
    return load_compiled(files, parsed("cflags", split_flags).value_or(Arguments()), settings);
  }
  Sources sources;
  for (const std::string& path : files) sources.push_back(read_input(path));
  Assembly assembly = assemble(std::move(sources), settings.assembler_options());
  point_to_siblings(assembly);
  if (project) start_project_at_main(assembly.program);
  tell(assembly.messages());
  if (!assembly.ok) {
    throw Failure(status::assembly_error,
                  "assembly failed with " + counted(assembly.error_count(), "error"));
  }
  check_outputs(inputs_of(assembly.program.sources, settings));

  return std::move(assembly.program);
}

std::vector<std::string> inputs_of(const Sources& sources, const Settings& settings) {
  std::vector<std::string> inputs;
  for (const SourceFile& file : sources) inputs.push_back(file.name());
  if (!settings.key_script.empty()) inputs.push_back(settings.key_script);
  return inputs;
}

void CommandLine::check_outputs(std::vector<std::string> inputs) const {
  if (const std::optional<std::string> config = value("config")) inputs.push_back(*config);
  outputs_.check(std::move(inputs));
}

}  // namespace mipsoc
