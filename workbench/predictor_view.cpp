// The page's Predictor panel.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "model/pipeline/branch_predictor.h"
#include "workbench/view.h"

namespace mipsoc {
namespace {

constexpr size_t most_branches = 500;

// Those that a branch would read if it were fetched now.
Json counters_json(const BranchPredictor& predictor, uint32_t pc) {
  Json counters = Json::array();
  const auto add = [&](const Counters& table, uint32_t index) {
    if (!table.empty()) counters.push_back(std::array<uint32_t, 2>{index, table[index]});
  };
  add(predictor.local(), predictor.local_index(pc));
  add(predictor.global(), predictor.global_index(pc, predictor.history()));
  add(predictor.chooser(), predictor.local_index(pc));
  return counters;
}

// A guess counts in the cycle that resolves it, which is when its counter moves. So the branches
// between there and WB are added to those that have retired.
Json score_json(const History& history, const Counts& counts, uint32_t number) {
  uint64_t runs = counts.profile.costs_of(number).instructions,
           wrong = counts.wrong_guesses.contains(number) ? counts.wrong_guesses.at(number) : 0;
  const std::vector<Recording::Cycle>& cycles = history.recording().cycles;
  for (const auto& [record, system] : cycles) {
    if (record.resolution.branch == 0) continue;
    const CycleRecord& now = cycles.back().record;
    const Occupant* const branch = now.find(record.resolution.branch);
    if (branch == nullptr || history.listing().number_at(branch->pc) != number) continue;
    if (branch->flush != Stall::none || (branch->place.stage == stage_wb && !now.frozen()))
      continue;
    ++runs;
    wrong += record.resolution.mispredicted ? 1 : 0;
  }
  return {{"runs", runs}, {"wrong", wrong}};
}

}  // namespace

Json predictor_json(const History& history, const BranchPredictor& predictor) {
  const Listing& listing = history.listing();
  const MachineConfig& machine = history.settings().soc.machine;
  const ReturnStack& stack = predictor.return_stack();
  Json json = {{"branches", Json::array()}};
  for (uint32_t n = 0; n < listing.size() && json["branches"].size() < most_branches; ++n) {
    const Decoded& decoded = listing[n].decoded;
    const bool conditional = decoded.type == Type::branch;
    if (!conditional && !(decoded.returns() && stack.present())) continue;
    if (listing.is_library(n)) continue;
    const Prediction prediction = predictor.predict(decoded);
    std::string guess = prediction.guess == Guess::taken ? "taken" : "not taken";
    if (!conditional) {
      guess = stack.depth() == 0 ? "none" : "the top";
    } else if (prediction.guess == Guess::none) {
      guess = "waits";
    } else if (predictor.has_btb() && !predictor.in_btb(decoded.pc)) {
      guess = "not in BTB";
    }
    json["branches"].push_back(
        {{"instruction", n},
         {"guess", guess},
         {"counters", conditional ? counters_json(predictor, decoded.pc) : Json::array()}});
    if (const auto& counts = history.counts())
      json["branches"].back().update(score_json(history, *counts, n));
  }
  if (!predictor.global().empty()) {
    json["history"] = fmt::format("{:0{}b}", predictor.history(), machine.history_bits);
  }
  if (stack.present()) json["stack"] = Json::array();
  for (size_t n = 0; const std::optional<uint32_t> link = stack.at(n); ++n) {
    json["stack"].push_back({{"address", *link}, {"instruction", listing.number_at(*link)}});
  }
  return json;
}

}  // namespace mipsoc
