// A program's run on the model, with which a student's core is compared.
#pragma once

#include "soc/ending.h"
#include "soc/soc_options.h"
#include "waves/chart.h"
#include "waves/writes.h"

namespace mipsoc {

// What a core's trace has.
struct Shown {
  bool registers = true;
  bool stores = true;
  bool pc = true;

  bool has(const Write& write) const { return write.store ? stores : registers; }
};

struct Expected {
  Write write;
  size_t step = 0;
  bool optional = false;  // a conditional move that wrote the old value back
};

class ModelRun {
 public:
  static constexpr uint64_t default_cycles = 1'000'000, most_cycles = 5'000'000;

  ModelRun(Program assembled, SocOptions given, Shown trace);
  ModelRun(const ModelRun&) = delete;
  ModelRun& operator=(const ModelRun&) = delete;

  // From another run.
  Chart chart(uint64_t first_cycle, uint64_t last_cycle) const;

  const Decoded& instruction(size_t step) const { return *steps[step].instruction; }
  uint32_t number(size_t step) const { return listing.number_at(instruction(step).pc); }
  std::string place(size_t step) const { return listing.place(number(step)); }

  const Program program;
  const SocOptions options;
  const Shown shown;
  const Listing listing{program};

  RegisterFile first_registers;
  std::vector<Retired> steps;
  std::vector<Expected> writes;
  std::optional<Ending> ending;  // none if it reached a loop that does nothing, as in `end: j end`
};

}  // namespace mipsoc
