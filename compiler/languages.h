// Which files are for the compiler, by their extensions.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>

namespace mipsoc {

// As GCC's -x has it. Empty if GCC is left to decide.
inline std::string_view language_of(const std::string& path) {
  constexpr auto cpp =
      std::to_array<std::string_view>({".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"});
  const std::string extension = std::filesystem::path(path).extension();
  if (extension == ".c") return "c";
  if (extension == ".asm") return "assembler";
  return std::ranges::count(cpp, extension) != 0 ? "c++" : "";
}

// C or C++, and no header.
inline bool is_c_source(const std::string& path) { return language_of(path).starts_with('c'); }

}  // namespace mipsoc
