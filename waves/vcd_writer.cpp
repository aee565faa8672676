#include "waves/vcd_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace mipsoc {
namespace {

constexpr size_t flush_at = 1 << 16;
constexpr size_t longest_change = 80;

// '!' is the clock's.
std::string identifier(size_t index) {
  constexpr size_t first = '"', count = '~' - first + 1;
  std::string text(1, static_cast<char>(first + index % count));
  if (index >= count) text += static_cast<char>(first + index / count);
  return text;
}

std::vector<std::string> levels_of(const std::string& scope) {
  std::vector<std::string> levels;
  for (size_t at = 0; at < scope.size(); at += levels.back().size() + 1) {
    levels.push_back(scope.substr(at, scope.find('.', at) - at));
  }
  return levels;
}

std::string header(const std::vector<Signal>& signals) {
  std::string text = "$version mipsoc $end\n$timescale 100ps $end\n";
  std::vector<std::string> open;
  const auto move_to = [&](const std::vector<std::string>& levels) {
    const auto [leave, enter] =
        std::mismatch(open.begin(), open.end(), levels.begin(), levels.end());
    std::for_each(leave, open.end(), [&](const std::string&) { text += "$upscope $end\n"; });
    std::for_each(enter, levels.end(),
                  [&](const std::string& level) { text += "$scope module " + level + " $end\n"; });
    open = levels;
  };
  move_to({levels_of(signals.at(0).scope).at(0)});
  text += "$var wire 1 ! clk $end\n";
  for (size_t i = 0; i < signals.size(); ++i) {
    const Signal& signal = signals[i];
    move_to(levels_of(signal.scope));
    text += fmt::format("$var wire {} {} {}{} $end\n", signal.width, identifier(i), signal.name,
                        signal.width > 1 ? fmt::format(" [{}:0]", signal.width - 1) : "");
  }
  move_to({});
  return text + "$enddefinitions $end\n";
}

// Without leading zeros, eight digits at a time. It may write up to seven bytes past its end.
char* put_binary(char* out, uint64_t value) {
  static constexpr auto digits = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte) {
      for (size_t bit = 0; bit < 8; ++bit) table[byte][bit] = (byte << bit & 0x80) != 0 ? '1' : '0';
    }
    return table;
  }();
  const int unused = std::countl_zero(value | 1);
  char* const end = out + 64 - unused;
  for (value <<= unused; out < end; out += 8, value <<= 8) {
    std::memcpy(out, digits[value >> 56].data(), 8);
  }
  return end;
}

char* put(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

}  // namespace

VcdWriter::VcdWriter(const std::vector<Signal>& signals, TextSink sink)
    : sink_(std::move(sink)), buffer_(flush_at + longest_change * (signals.size() + 2)) {
  sink_(header(signals));
  for (size_t i = 0; i < signals.size(); ++i) {
    Variable& variable = variables_.emplace_back();
    variable.vector = signals[i].width > 1;
    const std::string ending = (variable.vector ? " " : "") + identifier(i) + "\n";
    variable.ending_size = static_cast<uint8_t>(ending.copy(variable.ending.data(), 4));
  }
}

void VcdWriter::write_cycle(uint64_t cycle, std::span<const uint64_t> values) {
  const bool first = cycle_ == 0;
  cycle_ = cycle;
  std::array<char, 24> time = {'#'};
  const std::string_view stamp(time.data(), std::to_chars(&time[1], time.end(), cycle).ptr);

  char* out = put(put(&buffer_[used_], stamp), "0\n1!\n");
  for (size_t i = 0; i < values.size(); ++i) {
    Variable& variable = variables_[i];
    if (values[i] == variable.value && !first) continue;
    variable.value = values[i];
    if (variable.vector) *out++ = 'b';
    out = put_binary(out, variable.value);
    std::memcpy(out, variable.ending.data(), variable.ending.size());
    out += variable.ending_size;
  }
  out = put(put(out, stamp), "5\n0!\n");
  used_ = static_cast<size_t>(out - buffer_.data());
  if (used_ >= flush_at) flush();
}

void VcdWriter::finish() {
  flush();
  sink_(fmt::format("#{}0\n", cycle_ + 1));
}

void VcdWriter::flush() {
  sink_({buffer_.data(), used_});
  used_ = 0;
}

}  // namespace mipsoc
