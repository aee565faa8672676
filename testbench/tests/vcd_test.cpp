#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

// For each signal, how many cycles it spent at each value.
using Histograms = std::map<std::string, std::map<uint64_t, uint64_t>>;

Histograms read_vcd(const std::string& text) {
  std::istringstream in(text);
  Words scopes;
  std::map<std::string, std::string> names;
  std::map<std::string, uint64_t> values;
  Histograms histograms;
  for (std::string word, id, name; in >> word;) {
    if (word == "$scope") {
      in >> word >> scopes.emplace_back();
    } else if (word == "$upscope") {
      scopes.pop_back();
    } else if (word == "$var") {
      in >> word >> word >> id >> name;
      names[id] = scopes.back() + "." + name;
    } else if (word[0] == '#' && word.back() == '5') {  // the middle of a cycle
      for (const auto& [key, value] : values) ++histograms[names.at(key)][value];
    } else if (word[0] == 'b' && !names.empty()) {
      in >> id;
      values[id] = std::stoull(word.substr(1), nullptr, 2);
    } else if ((word[0] == '0' || word[0] == '1') && !names.empty()) {
      values[word.substr(1)] = word[0] - '0';
    }
  }
  return histograms;
}

using Vcd = CommandTest;

TEST_F(Vcd, AgreesWithTheFiguresAfterGtkwaveHasReadIt) {
  const std::string hanoi = source_path("programs/games/hanoi.asm");
  const Outcome traced = run_file(hanoi, "--vcd h.vcd", "3\n");
  EXPECT_EQ(traced.stats, run_file(hanoi, "", "3\n").stats);

  ASSERT_EQ(dir.run({"vcd2fst", "h.vcd", "h.fst"}).status, 0);
  Histograms cycles = read_vcd(dir.run({"fst2vcd", "h.fst"}).output);
  EXPECT_EQ(cycles["core.clk"][1], traced["cycles"]);
  EXPECT_EQ(cycles["wb_stage.retired"][1], traced["instructions"]);
  EXPECT_EQ(cycles["wb_stage.mispredicted"][1], traced["branches.mispredicted"]);
  EXPECT_EQ(cycles["hazard_unit.stall"][5], traced["stalls.icache"]);
  EXPECT_EQ(cycles["dcache.access"][1], traced["dcache.hits"]);
  EXPECT_EQ(cycles["dcache.access"][2], traced["dcache.misses"]);
  EXPECT_GT(cycles["ex_stage.pc"][0x00400000], 0);
}

}  // namespace
}  // namespace mipsoc
