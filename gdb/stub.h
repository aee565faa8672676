// Answers GDB's requests. GDB's manual defines each, under "Remote Protocol".
#pragma once

#include "gdb/debuggee.h"
#include "gdb/packets.h"

namespace mipsoc::gdb {

class Stub final : private Console {
 public:
  // With no `console`, the program uses GDB's own. All must outlive it. Throws UsageError.
  Stub(const Program& program, const Settings& settings, Console* console,
       CanvasFactory make_canvas = nullptr);

  // Until the program ends, or GDB kills it or goes away. `report` is called once, before GDB hears
  // of that, as it then stops listening.
  void serve(Link& link, const std::function<void(const RunResult&)>& report);

  Machine& machine() const { return debuggee_.machine(); }

  // Whether to stop waiting for input.
  bool interrupted();

 private:
  // Nothing if the session is over.
  std::optional<std::string> answer(std::string_view packet);
  std::string answer_query(std::string_view packet);
  std::string answer_file_request(std::string_view request);
  std::optional<std::string> report_stop(Stop stop);
  std::string read_memory(std::string_view request) const;
  std::string set_registers(size_t first, const std::string& bytes);
  std::string set_point(bool insert, std::string_view request);
  std::string monitor(std::string_view command);
  const std::string& symbol_file();
  void flush();

  // Console
  void write(Stream stream, std::string_view bytes) override;
  size_t read(std::span<char> buffer) override;
  bool is_typed() const override { return true; }
  void warn(std::string_view message) override;

  const Program& program_;
  const Settings& settings_;
  std::string output_;  // for GDB to show
  std::optional<Packets> packets_;
  Debuggee debuggee_;
  std::string last_stop_ = "T05thread:1;";
  std::string farewell_;
  std::string symbol_file_;
  bool detached_ = false;
};

}  // namespace mipsoc::gdb
