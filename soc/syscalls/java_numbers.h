// Numbers as text, the way that Java and so MARS write and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mipsoc {

// 100.0, 0.002, 1.0E7, NaN.
std::string java_text(float value);
std::string java_text(double value);

// For int32_t, float and double. Space around the number is ignored.
template <class T>
std::optional<T> java_parse(std::string_view text);

}  // namespace mipsoc
