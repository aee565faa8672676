#include "testbench/tests/support.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/children.h"

namespace mipsoc {

Flat flatten_json(const std::string& text) {
  Flat flat;
  const nlohmann::json values = nlohmann::json::parse(text).flatten();
  for (const auto& [pointer, value] : values.items()) {
    std::string key = pointer.substr(1);
    std::replace(key.begin(), key.end(), '/', '.');
    flat[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return flat;
}

std::vector<Words> read_table(const std::string& name) {
  std::vector<Words> rows;
  for (const std::string& line : split(read_file(source_path("testbench/cases/" + name)), '\n')) {
    if (line[0] == '#') continue;
    std::istringstream cells(line + '\t');
    Words& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
  }
  return rows;
}

ProcessResult CommandTest::mipsoc(const std::string& words, const std::string& input) const {
  Words command = split(words);
  command.insert(command.begin(), mipsoc_path());
  return dir.run(command, input);
}

Outcome CommandTest::run_file(const std::string& path, const std::string& flags,
                              const std::string& input) const {
  std::filesystem::remove(dir.path("stats.json"));
  Words command = {mipsoc_path(), "run", path, "--stats", "stats.json"};
  for (const std::string& word : split(flags)) command.push_back(word);
  Outcome outcome{dir.run(command, input), {}};
  if (dir.has("stats.json")) outcome.stats = flatten_json(dir.read("stats.json"));
  return outcome;
}

Outcome CommandTest::run(const std::string& source, const std::string& flags,
                         const std::string& input) const {
  dir.write("test.asm", source);
  return run_file("test.asm", flags, input);
}

std::optional<std::string> run_in_child(const std::function<std::string()>& job) {
  ChildEnd end = run_job(job);
  if (end.ok()) return std::move(end.output);
  if (end.signal == 0) std::fprintf(stderr, "%s\n", end.cause().c_str());
  return std::nullopt;
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 2000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace mipsoc
