#include "assembler/source.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace mipsoc {

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());

  bool at_start = true;
  for (uint32_t i = 0; i < text_.size(); ++i) {
    if (at_start) line_starts_.push_back(i);
    at_start = text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n');
  }
}

std::string read_bytes(const std::string& path) {
  constexpr size_t max_size = SourceFile::max_size;
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 1 << 16> buffer;
  while (file && text.size() <= max_size) {
    file.read(buffer.data(), buffer.size());
    text.append(buffer.data(), static_cast<size_t>(file.gcount()));
  }
  if (file.eof() && text.size() <= max_size) return text;
  const std::string cause = text.size() > max_size
                                ? fmt::format("it is over the limit of {} MiB", max_size >> 20)
                                : std::strerror(errno);
  throw std::runtime_error(fmt::format("cannot read {}: {}", path, cause));
}

std::string_view SourceFile::why_not_text() const {
  if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff")) {
    return "this file is UTF-16; save it as UTF-8";
  }
  const bool has_nul = text().substr(0, 256).find('\0') != std::string_view::npos;
  return has_nul ? "this file holds NUL bytes, so it is binary or UTF-16, not plain text" : "";
}

std::string_view SourceFile::line(uint32_t number) const {
  const std::string_view rest = text().substr(line_starts_.at(number - 1));
  const size_t size =
      number < line_count() ? line_starts_[number] - line_starts_[number - 1] : rest.size();
  return rest.substr(0, rest.find_last_not_of("\r\n", size - 1) + 1);
}

}  // namespace mipsoc
