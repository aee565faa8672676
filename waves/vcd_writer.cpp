#include "waves/vcd_writer.h"

#include <fmt/core.h>

#include <algorithm>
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

char* VcdWriter::start_cycle(uint64_t cycle) {
  char* out = &buffer_[used_];
  const bool follows = cycle_ != 0 && cycle == cycle_ + 1;
  if (follows && last_digit_ != '9') [[likely]] {
    ++last_digit_;
  } else {
    if (!follows && cycle_ != 0) {  // nothing is known about a gap
      out = fmt::format_to(out, "#{}0\nx!\n", cycle_ + 1);
      for (size_t i = 0; i < signals_.size(); ++i) {
        out = fmt::format_to(out, "{}{}\n", signals_[i].width > 1 ? "bx " : "x", identifier(i));
      }
    }
    stamp_[0] = '#';
    stamp_size_ = static_cast<size_t>(
        std::to_chars(&stamp_[1], stamp_.data() + stamp_.size(), cycle).ptr - &stamp_[0]);
    last_digit_ = stamp_[--stamp_size_];
  }
  cycle_ = cycle;
  return put_time(out, "0\n1!\n");
}

char* VcdWriter::put_time(char* out, std::string_view rest) const {
  std::memcpy(out, stamp_.data(), stamp_.size());
  out += stamp_size_;
  *out++ = last_digit_;
  return out + rest.copy(out, rest.size());
}

void VcdWriter::end_cycle(char* out) {
  out = put_time(out, "5\n0!\n");
  used_ = static_cast<size_t>(out - buffer_.data());
  if (used_ >= flush_at) flush();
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
