#include "waves/vcd_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipsoc {
namespace {

constexpr size_t longest_change = 80;

// '!' is the clock's.
std::string identifier(size_t index) {
  constexpr size_t first = '"', count = '~' - first + 1;
  std::string text(1, static_cast<char>(first + index % count));
  if (index >= count) text += static_cast<char>(first + index / count);
  return text;
}

std::string header(const std::vector<Signal>& signals) {
  std::string text = "$version mipsoc $end\n$timescale 100ps $end\n";
  walk_hierarchy(
      signals, [&](const std::string& scope) { text += "$scope module " + scope + " $end\n"; },
      [&](const Signal& signal, std::optional<size_t> index) {
        text += fmt::format("$var wire {} {} {} $end\n", signal.width,
                            index ? identifier(*index) : "!", signal.declaration());
      },
      [&] { text += "$upscope $end\n"; });
  return text + "$enddefinitions $end\n";
}

}  // namespace

VcdWriter::VcdWriter(const std::vector<Signal>& signals, TextSink sink)
    : sink_(std::move(sink)),
      signals_(signals),
      buffer_(flush_at + longest_change * (2 * signals.size() + 2)) {
  const std::string text = header(signals);
  sink_(text);
  flushed_ = text.size();
  for (size_t i = 0; i < signals.size(); ++i) {
    Ending& ending = endings_.emplace_back();
    const std::string end = (signals[i].width > 1 ? " " : "") + identifier(i) + "\n";
    ending.size = static_cast<uint8_t>(end.copy(ending.text.data(), ending.text.size()));
  }
}

void VcdWriter::write_cycle(uint64_t cycle, std::span<const uint64_t> values) {
  write_changes(cycle, [&](Put put) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (values_.empty() || values[i] != values_[i]) put(i, signals_[i].width, values[i]);
    }
    return put;
  });
  values_.assign(values.begin(), values.end());
}

char* VcdWriter::go_to(uint64_t cycle, char* out) {
  if (cycle_ != 0 && cycle != cycle_ + 1) {  // nothing is known about a gap
    out = fmt::format_to(out, "#{}0\nx!\n", cycle_ + 1);
    for (size_t i = 0; i < signals_.size(); ++i) {
      out = fmt::format_to(out, "{}{}\n", signals_[i].width > 1 ? "bx " : "x", identifier(i));
    }
  }
  const fmt::format_int digits(cycle);
  stamp_size_ = digits.size();
  std::copy_n(digits.data(), stamp_size_, &stamp_[1]);
  last_digit_ = stamp_[stamp_size_];
  return out;
}

void VcdWriter::finish() {
  flush();
  sink_(fmt::format("#{}0\n", cycle_ + 1));
}

void VcdWriter::flush() {
  sink_({buffer_.data(), used_});
  flushed_ += used_;
  used_ = 0;
}

}  // namespace mipsoc
