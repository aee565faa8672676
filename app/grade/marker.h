// Marks one submission. Each test runs in a process and a folder of its own.
#pragma once

#include "app/grade/marks.h"
#include "app/grade/spec.h"

namespace mipsoc {

// `scratch` is an empty folder.
Marks mark(const Spec& spec, const std::string& submission, const std::string& scratch);

}  // namespace mipsoc
