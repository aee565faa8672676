// The workbench's state, and the commands that the page sends. waves/page/live_types.js lists them.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "app/command_line.h"
#include "app/workbench/drafts.h"
#include "app/workbench/history.h"
#include "assembler/assembler.h"
#include "waves/page_data.h"

namespace mipsoc {

class Session {
 public:
  // Throws Failure.
  explicit Session(const CommandLine& line);

  // JSON in and out. What goes wrong is in the answer.
  std::string obey(const std::string& command);

  std::string vcd(uint64_t first_cycle) const;
  std::string screen() const { return history_->ask(Request::screen); }

 private:
  Advance carry_out(const Json& command, Json& answer);
  Advance run(const Json& command);
  Advance keep_running(const Json& command);
  void change_machine(const Json& options, Json& answer);
  void edit(const Json& command);
  Assembly assemble_drafts(const Settings& settings);
  bool load(const std::vector<IniEntry>& entries, Json& answer);
  void load_nothing();
  Json describe_program() const;
  Question question_of(const Json& command) const;

  const CommandLine& line_;
  std::vector<IniEntry> entries_;  // the settings
  Settings settings_;
  Drafts drafts_;
  bool compiled_ = false;  // the program is an ELF file
  Program program_;
  Json diagnostics_;  // of that program
  bool assembled_ = false;
  std::optional<Listing> listing_;
  uint64_t revision_ = 0;  // of the program and the machine
  std::unique_ptr<History> history_;

  Order order_;  // the latest, which may be under way
  std::string breakpoints_;
};

}  // namespace mipsoc
