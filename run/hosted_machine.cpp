// Apart from simulation.cpp, so that the site can have that without SystemC.
#include <algorithm>

#include "model/systemc/systemc_core.h"
#include "run/simulation.h"
#include "soc/soc.h"

namespace mipsoc {

std::unique_ptr<Machine> make_hosted_machine(const Image& image, SocOptions options,
                                             Console& console) {
  const auto* const maker = options.make_core.target<decltype(&make_pipeline_core)>();
  // The model replays a block only if it would fit in the run with every access a miss.
  if (maker != nullptr && *maker == make_model_core)
    options.quantum *= std::clamp(options.machine.miss_penalty / 16, 1U, 64U);
  if (maker != nullptr && *maker == make_pipeline_core) options.make_core = make_systemc_core;
  return std::make_unique<Soc>(image, std::move(options), console);
}

}  // namespace mipsoc
