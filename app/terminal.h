// The console on this process's standard streams, and Ctrl-C.
#pragma once

#include <atomic>

#include "soc/console.h"

namespace mipsoc {

// From the first call on, Ctrl-C or a request to terminate only sets this flag.
std::atomic<bool>& stop_flag();

class Terminal : public Console {
 public:
  // A sleep takes real time only if `paced` and a person is watching.
  explicit Terminal(bool paced);

  void write(Stream stream, std::string_view bytes) override;
  size_t read(std::span<char> buffer) override;
  bool is_typed() const override { return typed_; }
  void warn(std::string_view message) override;
  void sleep(std::chrono::milliseconds duration) override;

  // Flushes. Returns a line end if what is printed next would otherwise join the program's last
  // line.
  std::string_view finish();

 private:
  bool typed_;
  bool watched_;
  bool paced_;
  bool spoken_ = false;
  bool mid_line_ = false;
};

}  // namespace mipsoc
