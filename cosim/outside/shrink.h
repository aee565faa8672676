// Cuts a random program down to the few lines that a core gets wrong.
#pragma once

#include <functional>

#include "cosim/outside/sketch.h"

namespace mipsoc {

// `fails` is asked only about legal programs of the core's instructions, each once, and each
// simpler than the last that failed.
Sketch shrink(Sketch sketch, const Repertoire& core,
              const std::function<bool(const Sketch&)>& fails);

}  // namespace mipsoc
