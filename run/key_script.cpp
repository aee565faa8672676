#include "run/key_script.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assembler/diagnostics.h"
#include "assembler/lexer.h"
#include "model/machine_options.h"
#include "run/bitmap.h"
#include "run/text_file.h"
#include "support/real_number.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

constexpr auto key_names = std::to_array<std::pair<std::string_view, char>>(
    {{"space", ' '}, {"enter", '\n'}, {"tab", '\t'}, {"backspace", '\b'}, {"escape", '\x1b'}});

std::string name_of(char key) {
  for (const auto& [name, code] : key_names) {
    if (code == key) return std::string(name);
  }
  return key > ' ' && key < 0x7f ? std::string(1, key) : fmt::format("{:#04x}", key & 0xff);
}

std::string_view take_word(std::string_view& line) {
  line = trimmed(line);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = trimmed(line.substr(word.size()));
  return word;
}

char parse_key(std::string_view word) {
  if (word.size() == 1) return word[0];
  for (const auto& [name, code] : key_names) {
    if (to_lower(word) == name) return code;
  }
  if (word.starts_with("0x")) return static_cast<char>(parse_number(word, 0, 255));
  throw std::invalid_argument(
      "expected one character, space, enter, tab, backspace, escape or a code such as 0x7f, "
      "found " +
      in_quotes(word));
}

char parse_only_key(std::string_view rest) {
  const char key = parse_key(take_word(rest));
  if (!rest.empty() && rest[0] != '#') {
    throw std::invalid_argument("a line has one key, but " + in_quotes(rest) + " follows it");
  }
  return key;
}

KeyPress parse_press(std::string_view time, std::string_view rest) {
  const double ms = parse_real<double>(time).value_or(-1);
  if (!(ms >= 0 && ms <= longest_run_ms)) {
    throw std::invalid_argument("expected a time in milliseconds and then a key, found " +
                                in_quotes(time));
  }
  if (rest.empty())
    throw std::invalid_argument("a key must follow the time; the space bar is 'space'");
  return {static_cast<uint64_t>(std::llround(ms * 1000)), parse_only_key(rest)};
}

// Only those that decide what a run does. A script from somebody else must not grant file access.
bool is_replay_setting(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"seed", "max-cycles", "max-time", "clock", "reg", "start", "measure", "memory-map", "bitmap",
       "game", "dialect", "instruction-memory", "data-memory", "exception-handler", "overflow"});
  return std::ranges::count(names, name) +
             std::ranges::count(machine_options(), name, &MachineOption::name) !=
         0;
}

// Any bytes as one word, in which \xNN stands for a byte.
std::string escaped(std::string_view bytes) {
  std::string word;
  for (const char c : bytes)
    word +=
        c > ' ' && c < 0x7f && c != '\\' ? std::string(1, c) : fmt::format("\\x{:02x}", c & 0xff);
  return word;
}

std::string unescaped(std::string_view word) {
  std::string bytes;
  for (size_t i = 0; i < word.size(); ++i) {
    if (word[i] != '\\') {
      bytes += word[i];
      continue;
    }
    const std::string_view code = word.substr(i + 1, 3);
    if (code.size() < 3 || code[0] != 'x' ||
        code.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos)
      throw std::invalid_argument("a backslash starts a code such as \\x0d");
    bytes += static_cast<char>(parse_number("0" + std::string(code), 0, 255));
    i += code.size();
  }
  return bytes;
}

// A line for each setting that is not the default.
std::string setting_lines(const Settings& settings) {
  const SocOptions& soc = settings.soc;
  std::string text = fmt::format("seed {}\n", soc.seed);
  if (soc.clock_hz != SocOptions().clock_hz) text += fmt::format("clock {}\n", soc.clock_hz);
  for (const MachineOption& option : machine_options()) {
    const std::string value = option.get(soc.machine);
    if (value != option.get({})) text += fmt::format("{} {}\n", option.name, value);
  }
  for (const RegisterWrite& write : soc.registers)
    text += fmt::format("reg {}={:#x}\n", register_name(write.reg), write.value);
  if (settings.dialect) text += fmt::format("dialect {}\n", name_of(*settings.dialect));
  if (!settings.start.empty()) text += fmt::format("start {}\n", settings.start);
  if (const auto& labels = settings.measure)
    text += fmt::format("measure {}:{}\n", labels->first, labels->second);
  if (settings.map.name != Settings().map.name)
    text += fmt::format("memory-map {}\n", settings.map.name);
  for (const auto& [name, value] : settings.own_memory.settings())
    text += fmt::format("{} {}\n", name, value);
  if (!soc.overflow_traps) text += "overflow wrap\n";
  if (soc.devices.bitmap) text += fmt::format("bitmap {}\n", bitmap_text(*soc.devices.bitmap));
  if (!soc.devices.game.empty()) text += fmt::format("game {}\n", soc.devices.game);
  for (const std::string& argument : soc.arguments)
    text += fmt::format("argument {}\n", escaped(argument));
  return text;
}

}  // namespace

KeyScript read_key_script(const std::string& path) {
  const SourceFile file = read_text(path);
  KeyScript script;
  for (uint32_t number = 1; number <= file.line_count(); ++number) {
    const std::string origin = fmt::format("{}:{}", path, number);
    const std::string_view line = file.line(number);
    std::string_view rest = line;
    const std::string_view first = take_word(rest);
    const std::string name = to_lower(first);
    if (first.empty() || first[0] == '#') continue;
    try {
      if (name == "input") {  // its spaces count
        script.input.append(
            line.substr(std::min(line.size(), line.find(first) + first.size() + 1))) += '\n';
      } else if (name == "bytes") {
        script.input += unescaped(rest);
      } else if (name == "key") {
        script.keystrokes.push_back({script.input.size(), parse_only_key(rest)});
      } else if (name == "typed" && rest.empty()) {
        script.typed = true;
      } else if (name == "argument") {
        script.arguments.push_back(unescaped(rest));
      } else if (is_replay_setting(name)) {
        // What follows the value is a remark, but for the unit of "10 MHz".
        std::string value(take_word(rest));
        const std::string unit = to_lower(rest.substr(0, rest.find_first_of(" \t#")));
        if (name == "clock" && unit.find_first_not_of("kmghz") == std::string::npos) value += unit;
        script.settings.push_back({"", name, value, origin});
      } else {
        script.keys.push_back(parse_press(first, rest));
      }
    } catch (const std::invalid_argument& error) {
      throw UsageError(origin + ": " + error.what());
    }
  }
  std::stable_sort(script.keys.begin(), script.keys.end(),
                   [](const KeyPress& a, const KeyPress& b) { return a.time_us < b.time_us; });
  return script;
}

KeyRecorder::KeyRecorder(const std::string& path, const Settings& settings, bool typed)
    : file_(path), max_time_ms_(settings.soc.max_time_ms), typed_(typed) {
  file_.write("# mipsoc key script. Replay it with --keys.\n" + setting_lines(settings));
  // A replay that is recorded goes on from where it came from.
  for (const KeyPress& press : settings.soc.devices.keys) {
    file_.write(
        fmt::format("{} {}\n", static_cast<double>(press.time_us) / 1000, name_of(press.key)));
  }
}

void KeyRecorder::key(uint64_t ms, char key) {
  file_.write(fmt::format("{} {}\n", ms, name_of(key)));
}

void KeyRecorder::input(std::string_view bytes) {
  for (const char c : bytes) {
    input_line_ += c;
    if (c == '\n') write_input_line();
  }
}

void KeyRecorder::keystroke(char key) {
  if (!input_line_.empty()) write_input_line();
  file_.write(fmt::format("key {}\n", name_of(key)));
}

void KeyRecorder::display(const BitmapSettings& bitmap) {
  file_.write(fmt::format("bitmap {}\n", bitmap_text(bitmap)));
}

void KeyRecorder::write_input_line() {
  if (std::exchange(typed_, false)) file_.write("typed\n");
  const std::string line = std::exchange(input_line_, {});
  const bool plain = line.ends_with('\n') && line.find_first_of("\r\0", 0, 2) == std::string::npos;
  file_.write(plain ? "input " + line : "bytes " + escaped(line) + "\n");
}

void KeyRecorder::finish(const RunResult& result) {
  if (!input_line_.empty()) write_input_line();
  if (result.ending.reason == Ending::Reason::max_time) {
    file_.write(fmt::format("max-time {}\n", max_time_ms_));
  } else if (result.ending.cut_short()) {
    file_.write(fmt::format("max-cycles {}\n", result.whole_run_cycles));
  }
  file_.finish();
}

}  // namespace mipsoc
