#include "cosim/outside/printed.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "assembler/diagnostics.h"
#include "model/isa/registers.h"

namespace mipsoc {
namespace {

// Reads a line backwards, since a write is found by its arrow.
class Backwards {
 public:
  explicit Backwards(std::string_view text) : rest_(text) {}

  size_t position() const { return rest_.size(); }

  bool take(char c) {
    skip_spaces();
    if (!rest_.ends_with(c)) return false;
    rest_.remove_suffix(1);
    return true;
  }

  std::string_view word() {
    skip_spaces();
    size_t start = rest_.size();
    while (start > 0 && is_in_word(rest_[start - 1])) --start;
    const std::string_view taken = rest_.substr(start);
    rest_ = rest_.substr(0, start);
    return taken;
  }

  static bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.';
  }

 private:
  void skip_spaces() { rest_ = rest_.substr(0, rest_.find_last_not_of(" \t") + 1); }

  std::string_view rest_;
};

std::optional<uint32_t> printed_number(std::string_view text, int base) {
  if (text.size() > 2 && text.size() != 8 && text.starts_with("0x"))
    text.remove_prefix(2);  // of 8, that x is unknown
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// "35", "35.5ns" or "35 ns"
std::optional<double> take_time(Backwards& before) {
  const auto is_number = [](std::string_view word) {
    return !word.empty() && word[0] >= '0' && word[0] <= '9';
  };
  Backwards rest = before;
  std::string_view word = rest.word();
  if (!is_number(word) && word.size() <= 2 && word.ends_with('s')) word = rest.word();
  if (!is_number(word)) return std::nullopt;
  before = rest;
  return std::strtod(std::string(word).c_str(), nullptr);
}

// Sets `end` behind its value, even if it is no write.
std::optional<Printed> write_round(std::string_view line, size_t arrow, size_t& end,
                                   bool pc_optional) {
  const size_t value = std::min(line.find_first_not_of(" \t", arrow + 2), line.size());
  for (end = value; end < line.size() && Backwards::is_in_word(line[end]);) ++end;

  Printed write;
  Backwards before(line.substr(0, arrow));
  const std::string_view place = before.word();
  write.store = before.take('*');
  if (place.empty() || (!write.store && !before.take('$'))) return std::nullopt;
  write.place = printed_number(place, write.store ? 16 : 10);
  if (!write.store && !write.place) {
    write.place = parse_register("$" + std::string(place));
    if (!write.place && place.find_first_not_of("xXzZ") != std::string_view::npos)
      return std::nullopt;
  }
  if (!write.store && write.place && (*write.place == 0 || *write.place > 31)) return std::nullopt;
  write.value = printed_number(line.substr(value, end - value), 16);

  Backwards before_pc = before;
  const std::string_view pc = before_pc.take(':') ? before_pc.word() : "";
  if (!pc.empty() && before_pc.take('@')) {
    before = before_pc;
    write.pc = printed_number(pc, 16);
    write.time = take_time(before);
  } else if (!pc_optional) {
    return std::nullopt;
  }
  const size_t start = line.find_first_not_of(" \t", before.position());
  write.text = printable(line.substr(start, std::min<size_t>(end - start, 100)));
  return write;
}

}  // namespace

std::vector<Printed> writes_in(std::string_view line, bool pc_optional) {
  std::vector<Printed> writes;
  for (size_t arrow = 0, end = 0; (arrow = line.find("<=")) != std::string_view::npos;
       line.remove_prefix(end)) {
    if (std::optional<Printed> write = write_round(line, arrow, end, pc_optional))
      writes.push_back(std::move(*write));
  }
  return writes;
}

}  // namespace mipsoc
