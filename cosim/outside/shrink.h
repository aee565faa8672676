// Cuts a random program down to the few lines that a core gets wrong.
#pragma once

#include <functional>

#include "cosim/outside/hazard_writer.h"

namespace mipsoc {

// `fails` is asked only about legal programs of the core's instructions. If the result is still
// long, other programs from `writer` get their turn, since the same fault may show there more
// simply.
Sketch shrink(const Sketch& sketch, const Repertoire& core, HazardWriter& writer,
              const std::function<bool(const Sketch&)>& fails);

}  // namespace mipsoc
