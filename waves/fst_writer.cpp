// An FST file is a header, blocks of changes, the variables' widths and the hierarchy. A block has
// its own table of times, and for each variable a compressed list of changes that refers to it.
#include "waves/fst_writer.h"

#include <libdeflate.h>

#include <bit>
#include <memory>
#include <numbers>
#include <system_error>
#include <utility>

namespace mipsoc {
namespace {

constexpr char header_block = 0, changes_block = 1, widths_block = 3, hierarchy_block = 4;
constexpr char open_scope = '\xfe', close_scope = '\xff', module = 0, wire = 16, no_direction = 0;
constexpr char tenths_of_ns = -10;

constexpr size_t clock_handle = 0;
constexpr size_t times_in_a_block = 1 << 15;

// Eight bytes, the highest first.
std::string fixed(uint64_t value) {
  std::string bytes(8, 0);
  for (size_t n = 0; n < 8; ++n) bytes[n] = static_cast<char>(value >> (56 - 8 * n));
  return bytes;
}

// LEB128.
void add_varint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

std::string varint(uint64_t value) {
  std::string bytes;
  add_varint(bytes, value);
  return bytes;
}

std::string zero_filled(std::string text, size_t size) {
  text.resize(size);
  return text;
}

// `compress` is libdeflate's function for the wrapper.
std::string deflated(const std::string& bytes, decltype(libdeflate_zlib_compress)& compress) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
      fastest(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!fastest) throw std::bad_alloc();
  std::string out(libdeflate_gzip_compress_bound(fastest.get(), bytes.size()), 0);
  out.resize(compress(fastest.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

// Readers take bytes that have not shrunk as plain.
std::string packed(const std::string& bytes) {
  std::string out = deflated(bytes, libdeflate_zlib_compress);
  return out.size() < bytes.size() ? out : bytes;
}

}  // namespace

FstWriter::FstWriter(const std::vector<Signal>& signals, const File& file)
    : file_(file.path, std::ios::binary),
      name_in_errors_(file.name_in_errors),
      handles_(signals.size()) {
  write_header();  // holds its place
  walk_hierarchy(
      signals,
      [&](const std::string& scope) {
        hierarchy_ += std::string{open_scope, module} + scope + '\0' + '\0';
        ++scopes_;
      },
      [&](const Signal& signal, std::optional<size_t> index) {
        constexpr char no_alias = 0;
        hierarchy_ += std::string{wire, no_direction} + signal.declaration() + '\0' +
                      varint(signal.width) + no_alias;
        if (index) handles_[*index] = variables_.size();
        variables_.emplace_back().width = signal.width;
      },
      [&] { hierarchy_ += close_scope; });
  first_values_ = values_as_text();
}

void FstWriter::start_cycle(uint64_t cycle) {
  if (times_.size() >= times_in_a_block) write_changes_block();
  if (cycle_ == 0) {
    first_cycle_ = cycle;
  } else if (cycle != cycle_ + 1) {  // nothing is known about a gap
    times_.push_back(10 * (cycle_ + 1));
    for (Variable& variable : variables_) put_unknown(variable);
  }
  cycle_ = cycle;
  times_.push_back(10 * cycle);
  put(clock_handle, 1);
}

// A change starts with the times that have passed. Its lowest bit is set if the value is not
// binary.
[[gnu::flatten]] void FstWriter::put(size_t handle, uint64_t value) {
  Variable& variable = variables_[handle];
  const uint64_t now = times_.size() - 1;
  const uint64_t passed = now - std::exchange(variable.last_change, now);
  variable.value = value;
  if (variable.width == 1) return add_varint(variable.changes, passed << 2 | value << 1);
  add_varint(variable.changes, passed << 1);
  value <<= 64 - variable.width;
  for (unsigned bit = 0; bit < variable.width; bit += 8)
    variable.changes += static_cast<char>(value >> (56 - bit));
}

void FstWriter::put_unknown(Variable& variable) const {
  const uint64_t now = times_.size() - 1;
  const uint64_t passed = now - std::exchange(variable.last_change, now);
  variable.value.reset();
  if (variable.width == 1) return add_varint(variable.changes, passed << 4 | 1);
  variable.changes += varint(passed << 1 | 1) + std::string(variable.width, 'x');
}

void FstWriter::end_cycle() {
  times_.push_back(10 * cycle_ + 5);
  put(clock_handle, 0);
}

void FstWriter::finish() {
  times_.push_back(10 * (cycle_ + 1));
  if (cycle_ == 0) put_unknown(variables_[clock_handle]);  // readers refuse a block with no change
  write_changes_block();

  std::string widths;
  for (const Variable& variable : variables_) add_varint(widths, variable.width);
  write_block(widths_block, fixed(widths.size()) + fixed(variables_.size()) + packed(widths));
  write_block(hierarchy_block,
              fixed(hierarchy_.size()) + deflated(hierarchy_, libdeflate_gzip_compress));
  file_.seekp(0);
  write_header();
}

std::string FstWriter::values_as_text() const {
  std::string text;
  for (const Variable& variable : variables_) {
    for (unsigned bit = variable.width; bit-- > 0;)
      text += variable.value ? "01"[*variable.value >> bit & 1] : 'x';
  }
  return text;
}

// It has no date, so that the same run gives the same bytes.
void FstWriter::write_header() {
  constexpr uint64_t byte_order_mark = std::bit_cast<uint64_t>(std::numbers::e);
  constexpr uint64_t writers_memory = 0, time_zero = 0;
  constexpr char verilog = 0;
  const uint64_t first_time = 10 * std::max<uint64_t>(first_cycle_, 1);
  write_block(header_block, fixed(first_time) + fixed(10 * (cycle_ + 1)) + fixed(byte_order_mark) +
                                fixed(writers_memory) + fixed(scopes_) + fixed(variables_.size()) +
                                fixed(variables_.size()) + fixed(blocks_) + tenths_of_ns +
                                zero_filled("mipsoc", 128) + zero_filled("", 119) + verilog +
                                fixed(time_zero));
}

void FstWriter::write_changes_block() {
  const std::string first_values = packed(first_values_);
  const std::string values = varint(first_values_.size()) + varint(first_values.size()) +
                             varint(variables_.size()) + first_values;
  first_values_ = values_as_text();

  // The index has an odd entry for each list's distance from the last, and an even one for each
  // variable that has none.
  std::string lists = "Z", index;
  uint64_t unpacked_bytes = 0, last_start = 0;
  for (Variable& variable : variables_) {
    if (variable.changes.empty()) {
      add_varint(index, 2);
      continue;
    }
    add_varint(index, (lists.size() - std::exchange(last_start, lists.size())) << 1 | 1);
    const std::string list = packed(variable.changes);
    lists += varint(list.size() < variable.changes.size() ? variable.changes.size() : 0) + list;
    unpacked_bytes += variable.changes.size();
    variable.changes.clear();
    variable.last_change = 0;
  }

  std::string steps;
  uint64_t last_time = 0;
  for (const uint64_t time : times_) add_varint(steps, time - std::exchange(last_time, time));
  const std::string table = packed(steps);

  write_block(changes_block, fixed(times_.front()) + fixed(times_.back()) + fixed(unpacked_bytes) +
                                 values + varint(variables_.size()) + lists + index +
                                 fixed(index.size()) + table + fixed(steps.size()) +
                                 fixed(table.size()) + fixed(times_.size()));
  times_.clear();
  ++blocks_;
}

void FstWriter::write_block(char type, const std::string& body) {
  if (!(file_ << type << fixed(8 + body.size()) << body << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + name_in_errors_);
  bytes_ += 9 + body.size();
}

}  // namespace mipsoc
