#include "run/figures.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "model/machine_options.h"
#include "support/text.h"
#include "waves/json_object.h"
#include "waves/page_data.h"

namespace mipsoc {
namespace {

using Reason = Ending::Reason;

std::string percent(uint64_t part, uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) /
                                    static_cast<double>(std::max<uint64_t>(whole, 1)));
}

// The mean cycles of an access, if all of them together took `cycles`.
double amat(const CacheStatistics& cache, uint64_t cycles) {
  return cache.accesses() == 0
             ? 0
             : static_cast<double>(cycles) / static_cast<double>(cache.accesses());
}

// A first level takes a cycle, and its stalls. With an L2, that is where all of those are spent.
std::array<double, 3> amats(const Statistics& stats) {
  const uint64_t fetching = stats.stalls(Stall::icache), accessing = stats.stalls(Stall::dcache);
  return {amat(stats.icache, stats.icache.accesses() + fetching),
          amat(stats.dcache, stats.dcache.accesses() + accessing),
          amat(stats.l2, fetching + accessing)};
}

Json cache_json(const CacheStatistics& cache, double amat) {
  return {{"hits", cache.hits},
          {"misses", cache.misses},
          {"writebacks", cache.writebacks},
          {"reads", cache.reads()},
          {"writes", cache.writes},
          {"read_misses", cache.read_misses()},
          {"write_misses", cache.write_misses},
          {"amat", amat}};
}

void add_caches(Json& json, const Statistics& stats) {
  const auto [icache, dcache, l2] = amats(stats);
  json["icache"] = cache_json(stats.icache, icache);
  json["icache"].erase("writebacks");
  json["dcache"] = cache_json(stats.dcache, dcache);
  json["l2"] = cache_json(stats.l2, l2);
}

// Adds rows to a summary.
struct Rows {
  std::string& text;
  uint64_t largest;

  void operator()(std::string_view name, const std::string& value, const std::string& note) const {
    const size_t width = std::max<size_t>(with_commas(largest).size(), 5);
    text +=
        fmt::format("  {:<19}{:>{}}{}{}\n", name, value, width, note.empty() ? "" : "   ", note);
  }
};

void add_cache_rows(const Rows& row, const Statistics& stats, const MachineConfig& machine,
                    bool with_amat) {
  const auto misses = [](const CacheStatistics& cache) {
    return fmt::format("{} of {} accesses", percent(cache.misses, cache.accesses()),
                       with_commas(cache.accesses()));
  };
  if (machine.icache.present()) {
    row("icache misses", with_commas(stats.icache.misses), misses(stats.icache));
  }
  if (machine.dcache.present()) {
    row("dcache misses", with_commas(stats.dcache.misses),
        fmt::format("{}, {} written back", misses(stats.dcache),
                    with_commas(stats.dcache.writebacks)));
  }
  if (machine.l2.present()) {
    row("L2 misses", with_commas(stats.l2.misses),
        fmt::format("{}, {} written back", misses(stats.l2), with_commas(stats.l2.writebacks)));
  }
  if (!with_amat) return;
  const auto [icache, dcache, l2] = amats(stats);
  if (machine.icache.present()) row("icache AMAT", fmt::format("{:.3f}", icache), "");
  if (machine.dcache.present()) row("dcache AMAT", fmt::format("{:.3f}", dcache), "");
  if (machine.l2.present()) row("L2 AMAT", fmt::format("{:.3f}", l2), "");
}

Json config_json(const Settings& settings) {
  Json config;
  for (const MachineOption& option : machine_options()) {
    const std::string value = option.get(settings.soc.machine);
    config[std::string(option.name)] = option.syntax == "N" ? Json(std::stoul(value)) : Json(value);
  }
  config["clock"] = settings.soc.clock_hz;
  config["memory-map"] = settings.map.name;
  for (const auto& [name, value] : settings.own_memory.settings()) config[name] = value;
  if (!settings.soc.overflow_traps) config["overflow"] = "wrap";
  return config;
}

}  // namespace

std::string passages_text(const RunResult& result, const Settings& settings) {
  return fmt::format("from {} to {}, {}, in a run of {}", settings.measure->first,
                     settings.measure->second, counted(result.passages.value_or(0), "time"),
                     counted(result.whole_run_cycles, "cycle"));
}

std::string summary(const RunResult& result, const Program& program, const Settings& settings) {
  const Statistics& stats = result.statistics;
  std::string text = fmt::format("mipsoc: {}\n", headline(result.ending, program));
  if (result.passages) text += fmt::format("  {}:\n", passages_text(result, settings));
  const MachineConfig& machine = settings.soc.machine;
  const Rows row{text, stats.cycles};
  row("cycles", with_commas(stats.cycles), "");
  row("instructions", with_commas(stats.instructions), "");
  row("CPI", fmt::format("{:.3f}", stats.cpi()), "");
  for (const Stall cause : stall_causes) {
    row(fmt::format("{} stalls", name_of(cause)), with_commas(stats.stalls(cause)),
        fmt::format("{:>5} of cycles", percent(stats.stalls(cause), stats.cycles)));
    for (const Hazard kind : telling_hazards(machine)) {
      if (cause_of(kind) == cause)
        row(fmt::format("  {}", name_of(kind)), with_commas(stats.stalls(kind)), "");
    }
  }
  row("branches", with_commas(stats.branches.total),
      fmt::format("{} taken, {} mispredicted ({})", with_commas(stats.branches.taken),
                  with_commas(stats.branches.mispredicted),
                  percent(stats.branches.mispredicted, stats.branches.total)));
  add_cache_rows(row, stats, machine, machine.l2.present());
  if (result.used_seed) text += fmt::format("  --seed {} repeats this run\n", settings.soc.seed);
  return text;
}

Json to_json(const RunResult& result, const Program& program, const Settings& settings) {
  const Statistics& stats = result.statistics;
  Json json = {
      {"cycles", stats.cycles}, {"instructions", stats.instructions}, {"cpi", stats.cpi()}};
  for (const Stall cause : stall_causes) {
    json["stalls"][std::string(name_of(cause))] = stats.stalls(cause);
  }
  for (const Hazard kind : hazard_kinds)
    json["hazards"][std::string(name_of(kind))] = stats.stalls(kind);
  json["branches"] = {{"total", stats.branches.total},
                      {"taken", stats.branches.taken},
                      {"mispredicted", stats.branches.mispredicted}};
  add_caches(json, stats);
  json["exit"] = {{"reason", name_of(result.ending.reason)},
                  {"code", result.exit_status()},
                  {"at", place_of(result.ending.pc, program)}};
  if (result.ending.reason == Reason::fault) json["exit"]["cause"] = result.ending.cause;
  if (result.passages) {
    json["measure"] = {{"from", settings.measure->first},
                       {"to", settings.measure->second},
                       {"passages", *result.passages},
                       {"whole_run_cycles", result.whole_run_cycles}};
  }
  if (program.dialect != Dialect::mars) json["dialect"] = name_of(program.dialect);
  if (const std::optional<BitmapSettings>& d = result.display)
    json["display"] = {{"columns", d->columns()}, {"rows", d->rows()}, {"base", d->base}};
  json["seconds"] = result.seconds;
  if (result.used_seed) json["seed"] = settings.soc.seed;
  for (const StaleRead& read : result.stale_reads) {
    json["stale_reads"].push_back({{"at", place_of(read.pc, program)},
                                   {"register", register_name(read.reg)},
                                   {"count", read.count}});
  }
  for (const std::string& line : warning_lines(result, program)) json["warnings"].push_back(line);
  json["config"] = config_json(settings);
  return json;
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string stats_text(const RunResult& result, const Program& program, const Settings& settings) {
  return json_text(to_json(result, program, settings));
}

std::string trace_summary(uint64_t accesses, const Statistics& stats,
                          const MachineConfig& machine) {
  const uint64_t stalls = stats.stalls(Stall::icache) + stats.stalls(Stall::dcache);
  std::string text;
  const Rows row{text, std::max(accesses, stalls)};
  row("accesses", with_commas(accesses), "");
  row("stall cycles", with_commas(stalls), "");
  add_cache_rows(row, stats, machine, true);
  if (machine.dcache.present()) {
    const CacheStatistics& data = stats.dcache;
    row("dcache reads", with_commas(data.reads()), with_commas(data.read_misses()) + " missed");
    row("dcache writes", with_commas(data.writes), with_commas(data.write_misses) + " missed");
  }
  return text;
}

std::string trace_stats_text(uint64_t accesses, const Statistics& stats, const Settings& settings) {
  Json json = {{"accesses", accesses}};
  for (const Stall cause : {Stall::icache, Stall::dcache})
    json["stalls"][std::string(name_of(cause))] = stats.stalls(cause);
  add_caches(json, stats);
  json["config"] = config_json(settings);
  return json_text(json);
}

std::string profile_file(const RunResult& result, const Settings& settings, const Profile& profile,
                         bool csv) {
  std::string table = csv ? profile_csv(profile) : profile_text(profile);
  if (!result.passages) return table;
  const Program& program = profile.listing().program();
  if (!csv) return summary(result, program, settings) + "\nThe whole run:\n" + table;

  // The columns have the names of JSON keys. A passage's misses are not told apart by kind.
  Json cells = to_json(result, program, settings).flatten();
  cells["/executions"] = *result.passages;
  std::string row =
      "measure," + csv_field(settings.measure->first + ":" + settings.measure->second);
  std::istringstream header(table.substr(0, table.find('\n')));
  for (std::string key; std::getline(header, key, ',');) {
    if (key == "kind" || key == "name") continue;
    std::ranges::replace(key, '.', '/');
    row += "," + (cells.contains("/" + key) ? cells["/" + key].dump() : "");
  }
  return table + row + "\n";
}

Json page_view(const RunResult& result, const Settings& settings, const Timeline& timeline,
               const Profile& profile) {
  const Program& program = profile.listing().program();
  constexpr size_t added_by_callers = 12;
  return json_object({{"figures", to_json(result, program, settings)},
                      {"ending", headline(result.ending, program)},
                      {"problems", problems(result, program)},
                      {"timeline", timeline.json()},
                      {"profile", profile_json(profile)}},
                     added_by_callers);
}

}  // namespace mipsoc
