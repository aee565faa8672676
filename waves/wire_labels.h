// What is written on the wires of the page's datapath: the record's values, each as the instruction
// that carries it means it.
#pragma once

#include <map>

#include "waves/forwarding.h"

namespace mipsoc {

// By the name of the place in page/datapath.svg. A wire that carries nothing has none.
std::map<std::string, std::string> wire_labels(const Tracker& now);

// "$t0 = 5", "$f2 = 1.5", "hi:lo = 2:3"
std::string forward_label(const ForwardedValue& forwarding, const Listing& listing);

// "$t0", "hi:lo"; empty if the instruction has no such operand.
std::string operand_name(const Decoded& decoded, size_t operand);

}  // namespace mipsoc
