#include "soc/games/game_sets.h"

#include <cstring>
#include <utility>

namespace mipsoc {

// CMake lists the files of sets/ in game_set_list.inc.
#define GAME_SET(name) GameSet name##_set();
#include "game_set_list.inc"
#undef GAME_SET

const std::vector<GameSet>& game_sets() {
#define GAME_SET(name) name##_set(),
  static const std::vector<GameSet> sets = {
#include "game_set_list.inc"
  };
  return sets;
}

void add_game_services(Services& services, GameStage& stage, const std::string& name) {
  // The sets that have this call agree on it, so the choice can wait for the next.
  services.add(100, "open_screen", [&stage](Syscall& call) {
    if (stage.scene.is_open()) return;
    stage.open(call.read_string(call.address(0)).substr(0, 100), call.argument(1),
               call.argument(2));
  });

  for (const GameSet& set : game_sets()) {
    if (set.name == name) return set.install(services, stage);
  }
  services.on_unknown = [&services, &stage, chosen = false](const Syscall& call) mutable {
    const GameSet* best = nullptr;
    int best_score = 0;
    for (const GameSet& set : game_sets()) {
      const int score = set.recognise(call, stage.scene.title());
      if (score > best_score) best = &set;
      best_score = std::max(best_score, score);
    }
    if (best != nullptr && !std::exchange(chosen, true)) best->install(services, stage);
  };
}

bool mentions(const std::string& title, const char* word) {
  return strcasestr(title.c_str(), word) != nullptr;
}

}  // namespace mipsoc
