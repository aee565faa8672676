// What a chart says about each holdup and each forwarded value.
#pragma once

#include "waves/forwarding.h"
#include "waves/holdups.h"

namespace mipsoc {

// "line 4 waits 1 cycle for $t0, loaded by line 3"
std::string explain(const Holdup& holdup, const Listing& listing, const MachineConfig& machine);
std::string explain(const ForwardedValue& forwarding, const Listing& listing);

}  // namespace mipsoc
