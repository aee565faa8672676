// One run of a program, in which any cycle can be reached: a journal, and some checkpoints.
#pragma once

#include <map>

#include "app/settings.h"
#include "app/workbench/channel.h"
#include "app/workbench/journal.h"
#include "assembler/program.h"

namespace mipsoc {

struct Advance {
  enum State : uint8_t {
    arrived,
    under_way,  // ask again
    starved     // the program waits for console input
  };

  State state = arrived;
  std::string text;  // why it has stopped; if starved, the console's text with the question in it
};

class History {
 public:
  // Throws std::runtime_error if the settings do not suit the program.
  History(const Program& program, const Settings& settings);

  const Position& position() const { return checkpoints_.at(now_).position; }
  uint64_t furthest() const { return checkpoints_.rbegin()->first; }
  Journal& journal() { return journal_; }

  // These two return within a moment, so that a person can change their mind.
  Advance go_to(uint64_t cycle);
  Advance run(const Order& order, const std::string& breakpoints);

  // What has been run beyond this cycle is forgotten. Throws std::runtime_error if that used files.
  void press(char key);

  std::string ask(Request request, const Question& question = {}) const;

 private:
  struct Parked {
    Channel channel;
    Position position;
  };

  std::optional<Advance> advance(const Order& order, const std::string& breakpoints);
  void thin_out();

  Journal journal_;
  std::map<uint64_t, Parked> checkpoints_;  // by cycle; the present is one of them
  uint64_t now_ = 0;
};

}  // namespace mipsoc
