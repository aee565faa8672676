#include "run/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>

#include "assembler/hints.h"
#include "assembler/snippet_registers.h"
#include "games/game_sets.h"
#include "model/machine_options.h"
#include "run/bitmap.h"
#include "run/key_script.h"
#include "soc/rtl_core.h"
#include "support/failure.h"
#include "support/real_number.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

using Group = Setting::Group;
using Text = const std::string&;

void set_measure(Settings& settings, Text text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos)
    throw std::invalid_argument("it takes two labels, as in start:done");
  settings.measure = {text.substr(0, colon), text.substr(colon + 1)};
}

void set_clock(Settings& settings, Text text) {
  static const std::map<std::string, double> units = {{"", 1},      {"hz", 1},   {"k", 1e3},
                                                      {"khz", 1e3}, {"m", 1e6},  {"mhz", 1e6},
                                                      {"g", 1e9},   {"ghz", 1e9}};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const auto unit = units.find(to_lower(*end == ' ' ? end + 1 : end));
  const double hz = unit == units.end() ? 0 : std::round(number * unit->second);
  if (!(hz >= 1 && hz <= 1e11)) {
    throw std::invalid_argument("it takes a frequency from 1Hz to 100GHz, such as 10MHz");
  }
  settings.soc.clock_hz = static_cast<uint64_t>(hz);
}

void set_memory_map(Settings& settings, Text text) {
  std::vector<std::string_view> names;
  for (const MemoryMap& map : memory_maps) {
    names.push_back(map.name);
    if (to_lower(text) == to_lower(map.mars_name)) return void(settings.map = map);
  }
  settings.map = memory_maps.at(parse_choice(text, names));
}

void set_dialect(Settings& settings, Text text) {
  settings.dialect =
      static_cast<Dialect>(parse_choice(text, {dialect_names.begin(), dialect_names.end()}));
}

void set_preset(Settings& settings, Text text) {
  const std::array presets = {MachineConfig{}, MachineConfig::textbook(),
                              MachineConfig::appendix_c()};
  settings.soc.machine = presets.at(parse_choice(text, {"default", "textbook", "appendix-c"}));
}

// A host that has SystemC's kernel clocks the pipeline with it: see hosted_machine.cpp.
void set_core(Settings& settings, Text text) {
  const std::array<CoreFactory, 3> cores = {make_model_core, make_pipeline_core, make_rtl_core};
  settings.soc.make_core = cores.at(parse_choice(text, {"model", "systemc", "rtl"}));
}

void allow_dir(Settings& settings, Text path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) throw std::invalid_argument("no such folder");
  settings.soc.allowed_dirs.push_back(path);
}

std::vector<std::string_view> game_names() {
  std::vector<std::string_view> names;
  for (const GameSet& set : game_sets()) names.push_back(set.name);
  return names;
}

std::vector<Setting> make_table() {
  std::vector<Setting> table = {
      {Group::program, "reg", "NAME=VALUE", "a register's starting value, as in t0=5; repeatable",
       [](Settings& s, Text text) {
         s.soc.registers.push_back(parse_register_value(text, s.dialect == Dialect::textbook));
       },
       true},
      {Group::program, "dialect", fmt::format("{}", fmt::join(dialect_names, "|")),
       "the language of the source [mars, or spim if only that fits]", set_dialect},
      {Group::program, "start", "LABEL", "where to start [the first text address]",
       [](Settings& s, Text text) { s.start = text; }},
      {Group::program, "measure", "FROM:TO", "count only the cycles between two labels",
       set_measure},
      {Group::program, "max-cycles", "N", "stop after this many cycles",
       [](Settings& s, Text text) { s.soc.max_cycles = parse_number(text, 0, INT64_MAX); }},
      {Group::program, "max-time", "MS", "stop after this many simulated milliseconds",
       [](Settings& s, Text text) { s.soc.max_time_ms = parse_number(text, 0, longest_run_ms); }},
      {Group::program, "seed", "N", "fix every random source and the clock's epoch",
       [](Settings& s, Text text) { s.soc.seed = parse_number(text, 0, UINT64_MAX); }},
      {Group::program, "allow-dir", "DIR", "let file syscalls use this folder too; repeatable",
       allow_dir, true, true},
      {Group::program, "write-limit", "MB", "the most that file syscalls may write in all [256]",
       [](Settings& s, Text text) {
         s.soc.writing.max_bytes = parse_number(text, 1, 1'000'000'000) * 1'000'000;
       }},
      {Group::program, "memory-map", "NAME",
       "default, compact-data-at-zero or compact-text-at-zero", set_memory_map},
      {Group::program, "instruction-memory", "BASE:SIZE",
       "where the text is, as in 0x3000:16K [as the map has it]",
       [](Settings& s, Text text) { s.own_memory.text = parse_memory(text); }},
      {Group::program, "data-memory", "BASE:SIZE",
       "where data, heap and stack are, as in 0:12K; it may share the text's addresses",
       [](Settings& s, Text text) { s.own_memory.data = parse_memory(text); }},
      {Group::program, "exception-handler", "ADDRESS",
       "where an exception goes [as the map has it]",
       [](Settings& s, Text text) { s.own_memory.handler = parse_handler(text); }},
      {Group::program, "overflow", "trap|wrap",
       "what add, addi and sub do when they overflow [trap]",
       [](Settings& s, Text text) {
         s.soc.overflow_traps = parse_choice(text, {"trap", "wrap"}) == 0;
       }},
      {Group::machine, "preset", "NAME",
       "default; textbook, with no caches or long operations; or appendix-c, with overlapped units",
       set_preset},
      {Group::devices, "bitmap", "WxH:UNIT@BASE",
       "the display, as in 512x256:8@0x10010000 [from comments, README or picture]",
       [](Settings& s, Text text) { s.soc.devices.bitmap = parse_bitmap(text); }},
      {Group::devices, "keys", "FILE", "press keys: each line is simulated milliseconds and a key",
       [](Settings& s, Text text) { s.key_script = text; }, false, true},
      {Group::devices, "game", "NAME",
       fmt::format("syscall set: {} [from the program's calls]", fmt::join(game_names(), ", ")),
       [](Settings& s, Text text) {
         s.soc.devices.game = game_names()[parse_choice(text, game_names())];
       }},
      {Group::machine, "core", "model|systemc|rtl",
       "the C++ model, its stages as SystemC modules, or the SystemVerilog [model]", set_core},
      {Group::machine, "clock", "HZ", "turns cycles into simulated time [10MHz]", set_clock},
  };
  for (const MachineOption& option : machine_options()) {
    const std::string choices = fmt::format("{}", fmt::join(option.choices, "|"));
    const bool brief = choices.size() < 20;  // enough to stand beside the name
    table.push_back(
        {Group::machine, std::string(option.name),
         brief ? choices + std::string(option.syntax) : "KIND",
         fmt::format("{}{} [{}]", option.help, brief ? "" : ": " + choices, option.get({})),
         [&option](Settings& s, Text text) { option.set(s.soc.machine, text); }});
  }
  return table;
}

}  // namespace

const std::vector<Setting>& setting_table() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting& find_setting(const IniEntry& entry) {
  std::vector<std::string_view> names;
  for (const Setting& setting : setting_table()) {
    if (setting.name == entry.key) return setting;
    names.push_back(setting.name);
  }
  throw UsageError(
      with_hint(fmt::format("{}: unknown setting {}", entry.origin, in_quotes(entry.key)),
                suggest(entry.key, names)));
}

uint32_t parse_word(const std::string& text) {
  const bool negative = text.starts_with('-');
  const auto magnitude = static_cast<uint32_t>(
      parse_number(text.substr(negative ? 1 : 0), 0, negative ? 1U << 31 : UINT32_MAX));
  return negative ? -magnitude : magnitude;
}

RegisterWrite parse_register_value(const std::string& text, bool in_snippet) {
  const size_t equals = text.find('=');
  const std::string name = to_lower(trimmed(text.substr(0, equals)));
  std::optional<Reg> r = parse_book_register(name);
  if (name == "hi" || name == "lo") r = name == "hi" ? reg::hi : reg::lo;
  if (equals == std::string::npos || !r) {
    throw std::invalid_argument("it takes a register and a value, such as t0=5");
  }
  if (*r == reg::zero) throw std::invalid_argument("$zero is always 0");
  const std::string value(trimmed(text.substr(equals + 1)));
  const bool real =
      value.find('.') != std::string::npos || (in_snippet && !value.starts_with("0x"));
  if (*r < reg::f0 || *r >= reg::lo || !real) return {*r, parse_word(value)};
  const std::optional<float> single = parse_real<float>(value);
  if (!single) throw std::invalid_argument("that is not a float");
  return {*r, std::bit_cast<uint32_t>(*single)};
}

Settings with_fresh_seed() {
  using namespace std::chrono;
  Settings settings;
  const auto now = duration_cast<milliseconds>(system_clock::now().time_since_epoch());
  settings.soc.seed = static_cast<uint64_t>(now.count()) - epoch_ms;
  return settings;
}

Settings make_settings(const std::vector<IniEntry>& entries, Settings defaults) {
  Settings settings = std::move(defaults);
  std::vector<IniEntry> ordered = entries;
  const auto keys = std::find_if(entries.rbegin(), entries.rend(),
                                 [](const IniEntry& entry) { return entry.key == "keys"; });
  if (keys != entries.rend()) {
    KeyScript script = read_key_script(keys->beside_file(keys->value));
    settings.soc.devices.keys = std::move(script.keys);
    settings.soc.devices.keystrokes = std::move(script.keystrokes);
    settings.soc.input = std::move(script.input);
    settings.typed_input = script.typed;
    settings.soc.arguments = std::move(script.arguments);
    ordered.insert(ordered.begin(), script.settings.begin(), script.settings.end());
  }
  std::stable_partition(ordered.begin(), ordered.end(), [](const IniEntry& entry) {
    return entry.key == "preset" || entry.key == "dialect";
  });
  std::string context;
  try {
    for (const IniEntry& entry : ordered) {
      context =
          fmt::format("{}{} cannot be {}: ", entry.origin.empty() ? "--" : entry.origin + ": ",
                      entry.key, in_quotes(entry.value));
      const Setting& setting = find_setting(entry);
      setting.set(settings, setting.is_path ? entry.beside_file(entry.value) : entry.value);
    }
    context.clear();
    validate(settings.soc.machine);
    settings.map = with_own_memory(settings.map, settings.own_memory);
    if (settings.map.shares_addresses() && settings.soc.machine.l2.present())
      throw std::invalid_argument("text and data share addresses, so one l2 cannot hold both");
    if (settings.soc.devices.bitmap) check_base(*settings.soc.devices.bitmap, settings.map);
  } catch (const std::invalid_argument& error) {
    throw UsageError(context + error.what());
  }
  return settings;
}

std::vector<IniEntry> read_config(const std::string& path) {
  std::vector<IniEntry> entries = read_ini(path);
  std::erase_if(entries, [](const IniEntry& entry) { return entry.key.empty(); });
  std::map<std::string, std::string> origins;
  for (const IniEntry& entry : entries) {
    const auto [first, added] = origins.try_emplace(entry.key, entry.origin);
    if (!find_setting(entry).repeatable && !added) {
      throw UsageError(
          fmt::format("{}: {} is already set, at {}", entry.origin, entry.key, first->second));
    }
  }
  return entries;
}

}  // namespace mipsoc
