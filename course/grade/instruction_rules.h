// A test's `forbid` and `allow`. Each function says in words how they are broken, or returns "".
#pragma once

#include "course/grade/own_code.h"
#include "course/grade/spec.h"

namespace mipsoc {

// By an instruction that the student wrote, whether or not it is ever run.
std::string written_against(const InstructionRules& rules, const OwnCode& own);

// Whether the program can run words that were not written as instructions.
bool can_run_data(const OwnCode& own);

// By such a word, which has just been run.
std::string run_against(const InstructionRules& rules, const OwnCode& own, uint32_t pc,
                        uint32_t word);

}  // namespace mipsoc
