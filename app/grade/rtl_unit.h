// Marks a unit of SystemVerilog: Verilator builds it with the spec's testbench, and each test
// checks what that prints.
#pragma once

#include "app/grade/marks.h"
#include "app/grade/spec.h"

namespace mipsoc {

// Throws std::runtime_error if the unit does not build, and std::system_error without Verilator.
std::vector<TestMark> mark_rtl_unit(const Spec& spec, const std::vector<std::string>& files,
                                    const std::string& scratch);

}  // namespace mipsoc
