#include "course/mars/words.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "assembler/lexer.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

std::optional<int64_t> number_in(const std::string& word) {
  char* end = nullptr;
  const int64_t value = std::strtoll(word.c_str(), &end, 0);
  return word.empty() || *end != '\0' || std::abs(value) > UINT32_MAX ? std::nullopt
                                                                      : std::optional(value);
}

bool read_switch(const std::string& word, MarsWords& words) {
  static const std::map<std::string, bool MarsWords::*> switches = {
      {"a", &MarsWords::assemble_only},
      {"sm", &MarsWords::start_at_main},
      {"smc", &MarsWords::self_modifying},
      {"we", &MarsWords::warnings_are_errors},
      {"np", &MarsWords::no_pseudo},
      {"ne", &MarsWords::no_pseudo},
      {"nc", &MarsWords::no_banner},
      {"me", &MarsWords::messages_to_stderr},
      {"ic", &MarsWords::count_instructions},
      {"b", &MarsWords::brief},
      {"p", &MarsWords::project},
      {"h", &MarsWords::help},
      {"ad", &MarsWords::assemble_only},
      {"da", &MarsWords::assemble_only}};
  static const std::map<std::string, MarsWords::Format> formats = {
      {"hex", MarsWords::Format::hex},
      {"dec", MarsWords::Format::decimal},
      {"ascii", MarsWords::Format::ascii}};

  const std::optional<int64_t> status = number_in(word.substr(std::min<size_t>(2, word.size())));
  if (switches.contains(word)) {
    words.*switches.at(word) = true;
  } else if (formats.contains(word)) {
    words.format = formats.at(word);
  } else if (word == "db") {
    words.flags.insert(words.flags.end(), {"--delay-slot", "on"});
  } else if (status && (word.starts_with("ae") || word.starts_with("se"))) {
    (word[0] == 'a' ? words.assembly_error_status : words.run_error_status) =
        static_cast<int>(*status);
  } else {
    return word == "d";  // MARS's own debugging output, which we have none of
  }
  return true;
}

void read_operand(const std::string& word, MarsWords& words) {
  const std::string name = word.starts_with('$') ? word : "$" + word;
  const size_t dash = word.find('-', 1);
  const auto from = number_in(word.substr(0, dash));
  const auto to = number_in(dash == std::string::npos ? "" : word.substr(dash + 1));
  std::error_code error;
  if (const std::optional<Reg> r = parse_register(name)) {
    words.registers.emplace_back(name, *r);
  } else if (word.starts_with('$')) {
    words.remarks += "Invalid Register Name: " + word + "\n";
  } else if (fs::exists(word, error)) {
    words.files.push_back(word);
  } else if (from && dash == std::string::npos) {
    words.step_limit = static_cast<uint64_t>(std::max<int64_t>(*from, 0));
  } else if (from && to && *from >= 0 && *from <= *to && *from % 4 == 0 && *to % 4 == 0) {
    words.memory.push_back({static_cast<uint32_t>(*from),
                            static_cast<uint32_t>(std::min<int64_t>(*to - *from + 4, 1 << 24))});
  } else {
    words.complaints.push_back((from && to ? "Invalid/unaligned address or invalid range: "
                                           : "Invalid Command Argument: ") +
                               word);
  }
}

void add_project_files(std::vector<std::string>& files) {
  std::vector<std::string> others;
  for (const auto& entry : fs::directory_iterator(fs::absolute(files[0]).parent_path())) {
    const fs::path& path = entry.path();
    const std::string extension = to_lower(path.extension().string());
    const auto listed = [&](const std::string& file) { return fs::equivalent(file, path); };
    if ((extension == ".asm" || extension == ".s") && is_regular_file(path) &&
        std::none_of(files.begin(), files.end(), listed)) {
      others.push_back(path);
    }
  }
  std::sort(others.begin(), others.end());
  files.insert(files.begin() + 1, others.begin(), others.end());
}

}  // namespace

MarsWords read_mars_words(const std::vector<std::string>& arguments) {
  MarsWords words;
  words.help = arguments.empty();
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    const std::string word = to_lower(*next);
    const auto left = arguments.end() - next - 1;
    if (word == "pa") {
      words.flags.emplace_back("--");
      words.flags.insert(words.flags.end(), next + 1, arguments.end());
      break;
    }
    if (word == "--help" || word == "-h") {
      words.help = true;
    } else if (word.starts_with("--")) {  // each takes one value
      words.flags.push_back(*next);
      if (word.find('=') == std::string::npos && left > 0) words.flags.push_back(*++next);
    } else if (word == "dump" && left >= 3) {
      words.dumps.push_back({next[1], next[2], next[3]});
      next += 3;
    } else if (word == "mc" && left >= 1) {
      const std::string& name = *++next;
      const auto is_named = [&](const MemoryMap& map) { return map.mars_name == name; };
      if (std::none_of(memory_maps.begin(), memory_maps.end(), is_named))
        words.complaints.push_back("Invalid memory configuration: " + name);
      words.flags.insert(words.flags.end(), {"--memory-map", name});
    } else if (!read_switch(word, words)) {
      read_operand(*next, words);
    }
  }
  if (words.project && !words.files.empty()) add_project_files(words.files);
  return words;
}

}  // namespace mipsoc
