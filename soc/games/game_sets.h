// The game syscall sets. Each is one file, sets/NAME.cpp, that defines `GameSet NAME_set()`.
#pragma once

#include "soc/games/stage.h"

namespace mipsoc {

struct GameSet {
  std::string_view name;

  // How sure it is that a program is its own, from 0 for not at all. It sees the first call that
  // no other service answers. If syscall 100 came before that, it sees the screen's title too.
  int (*recognise)(const Syscall& call, const std::string& title);

  void (*install)(Services& services, GameStage& stage);
};

const std::vector<GameSet>& game_sets();

// The set called `name`, or with no name the one that recognises the program.
void add_game_services(Services& services, GameStage& stage, const std::string& name);

// Ignores case.
bool mentions(const std::string& title, const char* word);

}  // namespace mipsoc
