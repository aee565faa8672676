#include "waves/gtkwave.h"

#include <fmt/core.h>

#include <algorithm>

#include "waves/forwarding.h"
#include "waves/waveform.h"

namespace mipsoc {
namespace {

// GTKWave's flags for a trace. A filter matches the digits as they would be shown, so signals can
// share one if each kind has digits of its own: a cause has three bits, a hazard five, a path one
// hex digit.
enum Format : uint16_t { hex = 0x22, decimal = 0x24, binary = 0x28, ascii = 0x820, named = 0x2000 };
constexpr uint32_t named_hex = hex | named, named_binary = binary | named;
constexpr uint32_t group_start = 0x800200, group_end = 0x1000200, closed = 0x400000,
                   collapsed = 0x1000;

struct Shown {
  std::string name;  // or a whole scope
  uint32_t format = hex;
};

struct Group {
  std::string_view title;
  bool open;
  std::vector<Shown> signals;
};

std::vector<Group> groups() {
  const auto stage = [](std::string_view title, Stage n, std::vector<Shown> more) {
    const std::string scope = fmt::format("core.{}.", stage_scopes[n]);
    more.insert(more.begin(), {{scope + "asm", named_hex}, {scope + "pc", hex}});
    return Group{title, true, more};
  };
  return {
      {"Hazards",
       true,
       {{"core.hazard_unit.stall", named_binary},
        {"core.hazard_unit.hazard", named_binary},
        {"core.if_stage.flush", named_binary}}},
      stage("IF", stage_if, {{"core.icache.access", named_binary}}),
      stage("ID", stage_id,
            {{"core.forwarding_unit.forward_id_a", named_hex},
             {"core.forwarding_unit.forward_id_b", named_hex}}),
      stage("EX", stage_ex,
            {{"core.forwarding_unit.forward_a", named_hex},
             {"core.forwarding_unit.forward_b", named_hex},
             {"core.ex_stage.operand_a"},
             {"core.ex_stage.operand_b"},
             {"core.ex_stage.result"}}),
      {"Adder", true, {{"core.adder", named_hex}}},
      {"Multiplier", true, {{"core.multiplier", named_hex}}},
      {"Dividers", true, {{"core.divider", named_hex}, {"core.integer_divider", named_hex}}},
      stage("MEM", stage_mem,
            {{"core.dcache.access", named_binary},
             {"core.l2", decimal},
             {"core.load_store_unit.address"},
             {"core.load_store_unit.data"}}),
      stage("WB", stage_wb,
            {{"core.register_file.write_reg", named_binary}, {"core.register_file.write_data"}}),
      {"Latches", false, {{"core.pipeline_registers"}}},
      {"Predictor",
       false,
       {{"core.branch_predictor"}, {"core.wb_stage.taken"}, {"core.wb_stage.mispredicted"}}},
      {"Registers", false, {{"core.register_file"}}},
      {"Traps", false, {{"soc.trap_unit", decimal}, {"core.cp0"}}},
      {"Devices",
       false,
       {{"soc.bus"},
        {"soc.keyboard.ready"},
        {"soc.keyboard.key", ascii},
        {"soc.display", decimal}}},
  };
}

}  // namespace

std::string gtkwave_save_file(const Tracker& start, const GtkwavePaths& paths,
                              uint64_t first_cycle) {
  std::string text = fmt::format(
      "[dumpfile] \"{}\"\n[savefile] \"{}\"\n[timestart] {}\n[size] 1340 700\n"
      "*-10.6 -1\n[sst_expanded] 0\n[signals_width] 230\n@28\ncore.clk\n",
      paths.waveform, paths.save_file, 1000 * first_cycle /* ps */);
  const std::vector<Signal> signals = waveform_signals(start);
  for (const Group& group : groups()) {
    std::string lines;
    for (const Shown& shown : group.signals) {
      for (const Signal& signal : signals) {
        if (shown.name != signal.scope && shown.name != signal.scope + "." + signal.name) continue;
        lines += fmt::format("@{:x}\n", shown.format);
        if ((shown.format & named) != 0) lines += "^1 " + paths.names + "\n";
        std::string name = signal.declaration();
        std::erase(name, ' ');
        lines += signal.scope + "." + name + "\n";
      }
    }
    if (lines.empty()) continue;
    text +=
        fmt::format("@{:x}\n-{}\n{}", group_start | (group.open ? 0 : closed), group.title, lines);
    text +=
        fmt::format("@{:x}\n-{}\n", group_end | (group.open ? 0 : closed | collapsed), group.title);
  }
  return text;
}

std::string gtkwave_names(const Listing& listing, const std::vector<bool>& shown) {
  std::string text = "000 -\n000000 -\n0 -\n0000000 -\n";
  text += "00 -\n01 hit\n10 ?DarkRed?miss\n11 ?DarkRed?miss, write back\n";
  for (const Stall cause : stall_causes) {
    text += fmt::format("{0:03b} ?DarkRed?{1}\n{0:06X} ?gray30?bubble ({1})\n",
                        static_cast<int>(cause), name_of(cause));
  }
  text += fmt::format("{:06X} ?gray30?(in a unit)\n00000 -\n", stand_in_code);
  for (const Hazard kind : hazard_kinds) {
    text += fmt::format("{:05b} ?DarkRed?{}\n", static_cast<int>(kind), name_of(kind));
  }
  for (const Bypass path :
       {Bypass::mem_wb, Bypass::ex_mem, Bypass::alu_output, Bypass::memory_output}) {
    text += fmt::format("{} ?DarkBlue?{}\n", static_cast<int>(path), path_name(path));
  }
  for (Reg r = 1; r < reg::count; ++r) text += fmt::format("{:07b} {}\n", r, register_name(r));
  for (uint32_t number = 0; number + 1 < listing.size(); ++number) {
    if (listing.program().compiled() && !shown[number]) continue;
    text += fmt::format("{:06X} {}\n", first_asm_code + number, listing.text(number));
  }
  return text;
}

}  // namespace mipsoc
