// Verilator's trace of every signal inside the RTL, timed so that cycle n starts at n ns.
#pragma once

#include <verilated_vcd_c.h>

#include <utility>

#include "soc/rtl_core.h"

namespace mipsoc {

class RtlDump : private VerilatedVcdFile {
 public:
  template <class Top>
  RtlDump(Top& top, RtlDumpTarget target) : target_(std::move(target)) {
    top.trace(&vcd_, 99);
    vcd_.set_time_resolution("ps");
    vcd_.open("sink");
  }

  // If it was never finished, its target may be gone.
  ~RtlDump() override {
    target_.write = [](std::string_view) {};
  }

  // Call it once the signals have settled after either edge. A clock that is no cycle, such as one
  // that fills a cache block, shows as a pulse of 1 ps after the middle of its cycle.
  void sample(uint64_t cycle, bool clock_is_high) {
    const uint64_t time = std::max(time_ + 1, 1000 * cycle + (clock_is_high ? 0 : 500));
    if (time >= 1000 * (cycle + 1) || !target_.wanted(cycle)) return;
    vcd_.dump(time_ = time);
    check();
  }

  void finish() {
    vcd_.close();
    check();
  }

 private:
  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}

  // Verilator aborts at a failed write, so the failure waits until it has returned.
  ssize_t write(const char* bytes, ssize_t size) override {
    try {
      if (!failure_) target_.write({bytes, static_cast<size_t>(size)});
    } catch (const std::runtime_error&) {
      failure_ = std::current_exception();
    }
    return size;
  }
  void check() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  RtlDumpTarget target_;
  uint64_t time_ = 0;
  std::exception_ptr failure_;
  VerilatedVcdC vcd_{this};
};

}  // namespace mipsoc
