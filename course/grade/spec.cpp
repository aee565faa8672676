#include "course/grade/spec.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "assembler/hints.h"
#include "compiler/languages.h"
#include "course/grade/spec_values.h"
#include "model/machine_options.h"
#include "run/plain_text.h"
#include "run/text_file.h"
#include "support/trimmed.h"
#include "support/words.h"

namespace mipsoc {
namespace {

using Entry = const IniEntry&;

// A file's last line may have no end, and must not run into what follows.
void append_lines(std::string& text, const std::string& lines) {
  if (!text.empty() && !lines.empty() && !text.ends_with('\n')) text += '\n';
  text += lines;
}

// Within a section, the later of two values is as likely to be a slip as the earlier.
void refuse_repeats(const std::vector<IniEntry>& entries) {
  static const std::set<std::string> keys = {"title",       "points",
                                             "hidden",      "arguments",
                                             "compare",     "max-size",
                                             "max-output",  "reference",
                                             "expect-exit", "expect-frame",
                                             "budget",      "first-level-price",
                                             "max-ways",    "calling-convention",
                                             "draw-by"};
  const auto once_only = [](const std::string& key) {
    return keys.contains(key) || std::ranges::any_of(setting_table(), [&](const Setting& setting) {
             return setting.name == key && !setting.repeatable;
           });
  };
  std::map<std::pair<std::string, std::string>, const IniEntry*> seen;
  for (const IniEntry& entry : entries) {
    if (!once_only(entry.key)) continue;
    const std::string section = to_lower(entry.section);
    const IniEntry& first =
        *seen.try_emplace({section.starts_with("test ") ? entry.section : section, entry.key},
                          &entry)
             .first->second;
    if (first.value != entry.value) {
      throw UsageError(
          fmt::format("{}: {} is already set, at {}", entry.origin, entry.key, first.origin));
    }
  }
}

class SpecReader {
 public:
  Spec read(const std::string& path, const std::vector<IniEntry>& overrides) {
    spec_.inputs = {path};
    spec_.title = path;
    std::vector<IniEntry> shared;
    std::vector<std::pair<IniEntry, std::vector<IniEntry>>> tests;  // each under its heading
    const std::vector<IniEntry> all = read_ini(path);
    for (const IniEntry& entry : all) {
      const std::string section = to_lower(entry.section);
      if (entry.key.empty()) {
        if (section.starts_with("test ")) tests.emplace_back(entry, std::vector<IniEntry>());
      } else if (section.starts_with("test ")) {
        tests.back().second.push_back(entry);
      } else if (section == "assignment") {
        explain(entry, [&] { read_assignment(entry); });
      } else if (section == "machine" || section == "defaults") {
        shared.push_back(entry);
      } else {
        throw UsageError(entry.origin +
                         ": this belongs under [assignment], [machine], [defaults] or [test NAME]");
      }
    }
    if (spec_.is_c()) shared.insert(shared.begin(), {"", "delay-slot", "on", ""});
    if (!spec_.cflags.empty() && !spec_.is_c())
      throw UsageError(path + ": it has cflags, but no source is a .c or .cpp file");
    if (tests.empty()) throw UsageError(path + ": there is no [test NAME] section");
    for (const auto& [heading, entries] : tests) add_test(heading, shared, entries, overrides);
    refuse_repeats(all);
    return std::move(spec_);
  }

 private:
  using Setter = std::function<void(TestSpec&, Entry)>;

  static void explain(Entry entry, const std::function<void()>& action) {
    try {
      action();
    } catch (const std::invalid_argument& error) {
      throw UsageError(fmt::format("{}: {} cannot be {}: {}", entry.origin, entry.key,
                                   in_quotes(entry.value), error.what()));
    } catch (const std::runtime_error& error) {
      throw UsageError(entry.origin + ": " + error.what());
    }
  }

  std::string path_of(Entry entry, const std::string& name) {
    const std::string path = spec_.inputs.emplace_back(entry.beside_file(name));
    read_bytes(path);  // a missing file is the instructor's fault, and must cost no student a mark
    return path;
  }
  std::string path_of(Entry entry) { return path_of(entry, entry.value); }
  std::string text_of(Entry entry) { return std::string(read_text(path_of(entry)).text()); }

  static void expect_output(TestSpec& test, const std::string& plain, const std::string& saved) {
    append_lines(test.output ? *test.output : test.output.emplace(), plain);
    append_lines(test.output_as_saved, saved);
  }

  // PATH, or NAME: PATH.
  NamedFile named_file(Entry entry) {
    const size_t colon = entry.value.find(':');
    const std::string path(trimmed(entry.value.substr(colon + 1)));
    const std::filesystem::path name(trimmed(entry.value.substr(0, colon)));
    if (colon != std::string::npos && name != name.filename())
      throw std::invalid_argument("the name has no folder");
    return {name.filename(), read_bytes(path_of(entry, path))};
  }

  void read_assignment(Entry entry) {
    if (entry.key == "title") {
      spec_.title = entry.value;
    } else if (entry.key == "source") {
      spec_.sources.push_back(entry.value);
    } else if (entry.key == "provide" || entry.key == "testbench") {
      (entry.key == "provide" ? spec_.provided : spec_.testbench).push_back(path_of(entry));
    } else if (entry.key == "cflags") {
      for (const std::string& word : split_words(entry.text, WordsOf::spec_flags))
        spec_.cflags.push_back(word);
    } else if (entry.key == "design") {
      for (const std::string& word : words_of(entry.value)) add_choice(to_lower(word));
    } else if (entry.key == "budget") {
      spec_.design.budget = parse_number(entry.value, 1, INT64_MAX);
    } else if (entry.key == "first-level-price") {
      spec_.design.first_level_price = parse_number(entry.value, 1, 1'000'000);
    } else if (entry.key == "max-ways") {
      spec_.design.max_ways = parse_number(entry.value, 1, INT64_MAX);
    } else {
      throw std::runtime_error(
          "[assignment] has title, source, provide, cflags, testbench, design, budget, "
          "first-level-price and max-ways, but no " +
          in_quotes(entry.key));
    }
  }

  void add_choice(const std::string& name) {
    if (std::ranges::count(machine_options(), name, &MachineOption::name) == 0)
      throw std::invalid_argument(in_quotes(name) + " is no machine option");
    spec_.design.choices.push_back(name);
  }

  void add_test(Entry heading, std::vector<IniEntry> entries, const std::vector<IniEntry>& own,
                const std::vector<IniEntry>& overrides) {
    const std::string& origin = heading.origin;
    const std::string name(trimmed(heading.section.substr(5)));
    if (std::any_of(spec_.tests.begin(), spec_.tests.end(),
                    [&](const TestSpec& t) { return t.name == name; })) {
      throw UsageError(
          fmt::format("{}: there is already a test called {}", origin, in_quotes(name)));
    }

    entries.insert(entries.end(), own.begin(), own.end());
    TestSpec test;
    test.name = name;
    input_.clear();
    std::vector<IniEntry> settings;
    for (const IniEntry& entry : entries) {
      if (const auto setter = setters_.find(entry.key); setter != setters_.end()) {
        explain(entry, [&] { setter->second(test, entry); });
      } else {
        check_setting(entry);
        settings.push_back(entry);
      }
    }
    settings.insert(settings.end(), overrides.begin(), overrides.end());

    Settings defaults;
    defaults.soc.seed = 1;
    defaults.soc.max_cycles = 10'000'000;
    defaults.soc.writing.max_bytes = test.max_output;
    test.settings = make_settings(settings, defaults);
    append_lines(test.settings.soc.input, input_);
    test.settings.soc.arguments = std::exchange(arguments_, {});
    if (!test.settings.key_script.empty()) spec_.inputs.push_back(test.settings.key_script);

    resolve_addresses(test, origin);
    check_expectations(test, origin);
    spec_.tests.push_back(std::move(test));
  }

  static void resolve_addresses(TestSpec& test, const std::string& origin) {
    const auto resolve = [&](const char* key, MemoryWords& words) {
      if (std::isdigit(static_cast<unsigned char>(words.place[0])) == 0) return;
      explain({"", key, words.place, origin}, [&] {
        words.address = static_cast<uint32_t>(parse_number(words.place, 0, UINT32_MAX));
        if (!test.settings.map.is_data(*words.address))
          throw std::invalid_argument("that address is not in data memory");
      });
    };
    for (MemoryWords& words : test.given_memory) resolve("memory", words);
    for (MemoryWords& words : test.memory) resolve("expect-memory", words);
    for (MemoryWords& words : test.reference.matched) resolve("match-memory", words);
    for (auto& [words, range] : test.reference.memory) resolve("draw-memory", words);
  }

  void check_expectations(const TestSpec& test, const std::string& origin) const {
    const auto refuse = [&](const char* fault) {
      throw UsageError(fmt::format("{}: test {} {}", origin, in_quotes(test.name), fault));
    };
    if (!spec_.design.choices.empty() && test.harness.empty())
      refuse("needs a harness, which is the program that a design runs");
    if ((!spec_.design.choices.empty() || !spec_.testbench.empty()) &&
        (test.instructions.any() || test.convention != Convention::unchecked))
      refuse("has rules for a program, but a submission is not one");
    const Reference& reference = test.reference;
    if (!reference.path.empty()) {
      if (!spec_.testbench.empty()) refuse("has a reference, but its testbench says what is right");
    } else if (reference.draws() || reference.matches()) {
      refuse("needs a reference, to say what is right");
    } else if (std::ranges::any_of(test.tiers, [](const Tier& tier) { return tier.ratio != 0; })) {
      refuse("needs a reference, since a tier is a ratio of its cycles");
    } else if (!test.expects_values() && !test.exit_status) {
      refuse("expects nothing, so an empty program would pass");
    }
  }

  void check_setting(Entry entry) const {
    std::vector<std::string_view> names;
    for (const Setting& setting : setting_table()) names.push_back(setting.name);
    if (std::find(names.begin(), names.end(), entry.key) != names.end()) return;
    for (const auto& setter : setters_) names.push_back(setter.first);
    throw UsageError(
        with_hint(fmt::format("{}: unknown key {}", entry.origin, in_quotes(entry.key)),
                  suggest(entry.key, names)));
  }

  Spec spec_;
  std::string input_;
  std::vector<std::string> arguments_;
  const std::map<std::string, Setter> setters_ = {
      {"points", [](TestSpec& t, Entry e) { t.points = amount(e.value, 1e6); }},
      {"tier", [](TestSpec& t, Entry e) { t.tiers.push_back(tier_of(e)); }},
      {"hidden",
       [](TestSpec& t, Entry e) { t.hidden = parse_choice(e.value, {"no", "yes"}) == 1; }},
      {"harness", [this](TestSpec& t, Entry e) { t.harness.push_back(path_of(e)); }},
      {"arguments",
       [this](TestSpec&, Entry e) { arguments_ = split_words(e.text, WordsOf::spec_arguments); }},
      {"input", [this](TestSpec&, Entry e) { append_lines(input_, line_of(unquoted(e.text))); }},
      {"input-from", [this](TestSpec&, Entry e) { append_lines(input_, plain_text(text_of(e))); }},
      {"file", [this](TestSpec& t, Entry e) { t.files.push_back(named_file(e)); }},
      {"max-output",
       [](TestSpec& t, Entry e) { t.max_output = parse_number(e.value, 1, SourceFile::max_size); }},
      {"max-size", [](TestSpec& t, Entry e) { t.max_size = parse_number(e.value, 1, INT64_MAX); }},
      {"memory", [](TestSpec& t, Entry e) { t.given_memory.push_back(given_words(e)); }},
      {"forbid", [](TestSpec& t, Entry e) { add_instruction_names(t.instructions.forbidden, e); }},
      {"allow", [](TestSpec& t, Entry e) { add_instruction_names(t.instructions.allowed, e); }},
      {"calling-convention",
       [](TestSpec& t, Entry e) {
         t.convention = static_cast<Convention>(parse_choice(e.value, {"no", "yes", "strict"}));
       }},
      {"compare",
       [](TestSpec& t, Entry e) {
         t.compare =
             static_cast<TestSpec::Compare>(parse_choice(e.value, {"lines", "exact", "ending"}));
       }},
      {"expect-output",
       [](TestSpec& t, Entry e) {
         const std::string line = line_of(unquoted(e.text));
         expect_output(t, line, line);
       }},
      {"expect-output-from",
       [this](TestSpec& t, Entry e) {
         const std::string text = text_of(e);
         expect_output(t, plain_text(text), text);
       }},
      {"expect-exit",
       [](TestSpec& t, Entry e) {
         t.exit_status = static_cast<int>(parse_number(e.value, 0, 255));
       }},
      {"expect-file", [this](TestSpec& t, Entry e) { t.expected_files.push_back(named_file(e)); }},
      {"expect-reg",
       [](TestSpec& t, Entry e) { t.registers.push_back(parse_register_value(e.value)); }},
      {"expect-memory", [](TestSpec& t, Entry e) { t.memory.push_back(memory_words(e)); }},
      {"expect-frame", [this](TestSpec& t, Entry e) { t.frame = read_png(path_of(e)); }},
      {"reference", [this](TestSpec& t, Entry e) { t.reference.path = path_of(e); }},
      {"draw-input",
       [](TestSpec& t, Entry e) { t.reference.input.push_back(range_of(words_of(e.value))); }},
      {"draw-memory", [](TestSpec& t, Entry e) { t.reference.memory.push_back(drawn_words(e)); }},
      {"draw-reg",
       [](TestSpec& t, Entry e) { t.reference.registers.push_back(drawn_register(e)); }},
      {"draw-by",
       [](TestSpec& t, Entry e) {
         t.reference.by_student = parse_choice(e.value, {"program", "student"}) == 1;
       }},
      {"match-reg",
       [](TestSpec& t, Entry e) {
         for (const std::string& name : words_of(e.value))
           t.reference.matched_registers.push_back(register_called(name));
       }},
      {"match-memory",
       [](TestSpec& t, Entry e) { t.reference.matched.push_back(matched_words(e)); }},
  };
};

}  // namespace

bool TestSpec::expects_values() const {
  return output || frame || !expected_files.empty() || !registers.empty() || !memory.empty();
}

bool Spec::is_c() const { return std::ranges::any_of(sources, is_c_source); }

const std::string* Spec::provided_as(const std::string& path) const {
  const auto name_of = [](const std::filesystem::path& file) {
    return to_lower(file.filename().native());
  };
  const auto found = std::ranges::find(provided, name_of(path), name_of);
  return found == provided.end() ? nullptr : &*found;
}

double Spec::points() const {
  double sum = 0;
  for (const TestSpec& test : tests) sum += test.points;
  return sum;
}

Spec read_spec(const std::string& path, const std::vector<IniEntry>& overrides) {
  return SpecReader().read(path, overrides);
}

}  // namespace mipsoc
