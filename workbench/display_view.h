// The bitmap display's settings, as the page shows and changes them.
#pragma once

#include "soc/panel.h"
#include "waves/page_data.h"

namespace mipsoc {

// Null if the screen is of another kind.
Json display_json(const Panel& panel, const MemoryMap& map);

// Nothing if mipsoc is to find them. Throws std::invalid_argument.
std::optional<BitmapSettings> chosen_display(const Json& command, const MemoryMap& map);

}  // namespace mipsoc
