#pragma once

#include "course/grade/spec.h"

namespace mipsoc {

// Throws Failure if something in it would fail the whole class.
void check_spec(const Spec& spec);

}  // namespace mipsoc
