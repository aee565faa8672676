// Syscalls 40 to 44. A seeded generator gives the numbers that MARS gives.
#pragma once

#include "soc/syscalls/syscall.h"

namespace mipsoc {

// The run's one source of chance. It remembers whether anything depended on it.
class Seed {
 public:
  explicit Seed(uint64_t value) : value_(value) {}

  uint64_t use() {
    used_ = true;
    return value_;
  }
  bool used() const { return used_; }

 private:
  uint64_t value_;
  bool used_ = false;
};

void add_random_services(Services& services, Seed& seed);

}  // namespace mipsoc
