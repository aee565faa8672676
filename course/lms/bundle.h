#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace mipsoc {

// The folder of the bundle that this process runs from, as packaging/launcher.cpp tells it.
inline std::optional<std::string> own_bundle() {
  const char* const folder = std::getenv("MIPSOC_BUNDLE");
  return folder != nullptr ? std::optional<std::string>(folder) : std::nullopt;
}

}  // namespace mipsoc
