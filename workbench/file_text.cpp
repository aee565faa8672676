#include "workbench/file_text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "workbench/line_changes.h"

namespace mipsoc {
namespace {

struct Encoding {
  const char* name;
  std::string_view mark;
};

// A file has the first that fits. The last fits any bytes, and gives them back unchanged.
constexpr std::array<Encoding, 6> encodings = {{{"UTF-8", "\xef\xbb\xbf"},
                                                {"UTF-16LE", "\xff\xfe"},
                                                {"UTF-16BE", "\xfe\xff"},
                                                {"UTF-8", ""},
                                                {"WINDOWS-1252", ""},
                                                {"ISO-8859-1", ""}}};

constexpr std::string_view lf = "\n", crlf = "\r\n", cr = "\r";

struct Converted {
  std::string bytes;
  size_t unread = 0;  // from the first character that cannot be converted
};

Converted convert(std::string bytes, const char* from, const char* to) {
  Converted result{std::string(3 * bytes.size(), '\0'), bytes.size()};
  char *in = bytes.data(), *out = result.bytes.data();
  size_t room = result.bytes.size();
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &in, &result.unread, &out, &room);
  iconv_close(converter);
  result.bytes.resize(result.bytes.size() - room);
  return result;
}

}  // namespace

FileText::FileText(std::string bytes) : bytes_(std::move(bytes)) {
  Converted utf8;
  for (;; ++encoding_) {
    const auto [name, mark] = encodings.at(encoding_);
    if (!bytes_.starts_with(mark)) continue;
    utf8 = convert(bytes_.substr(mark.size()), name, "UTF-8");
    if (utf8.unread == 0) break;
  }
  for (size_t n = 0; n < utf8.bytes.size(); ++n) {
    const char c = utf8.bytes[n];
    text_ += c == '\r' ? '\n' : c;
    if (c != '\r' && c != '\n') continue;
    line_ends_.push_back(c == '\n' ? lf : utf8.bytes[n + 1] == '\n' ? crlf : cr);
    n += line_ends_.back().size() - 1;
  }
}

FileText FileText::with_text(const std::string& text, const std::string& name) const {
  if (text == text_) return *this;
  FileText result;
  result.text_ = text;
  result.encoding_ = encoding_;

  const std::string_view commonest =
      std::max({lf, crlf, cr}, [&](std::string_view a, std::string_view b) {
        return std::ranges::count(line_ends_, a) < std::ranges::count(line_ends_, b);
      });
  const Lines lines = lines_of(text);
  std::vector<std::string_view>& ends = result.line_ends_;
  size_t old = 0;
  const auto keep_ends_until = [&](size_t line) {
    for (; ends.size() < line; ++old)
      ends.push_back(old < line_ends_.size() ? line_ends_[old] : commonest);
  };
  for (const LineChange& change : line_changes(lines_of(text_), lines)) {
    keep_ends_until(change.new_begin);
    ends.resize(change.new_end, commonest);
    old = change.old_end;
  }
  keep_ends_until(lines.size());
  ends.pop_back();

  std::string utf8;
  for (size_t n = 0; n < ends.size(); ++n) {
    utf8 += lines[n];
    if (utf8.ends_with(cr) && ends[n] == lf) ends[n] = cr;  // or two line ends would read as one
    utf8 += ends[n];
  }
  utf8 += lines.back();

  const auto [encoding, mark] = encodings.at(encoding_);
  const Converted converted = convert(utf8, "UTF-8", encoding);
  // At a character that the encoding lacks, one C library stops, and another writes a '*'.
  const std::string back = convert(converted.bytes, encoding, "UTF-8").bytes;
  if (back != utf8) {
    const std::string rest(std::ranges::mismatch(utf8, back).in1, utf8.end());
    const std::string done = FileText(utf8.substr(0, utf8.size() - rest.size())).text();
    size_t length = 1;
    while ((rest[length] & 0xc0) == 0x80) ++length;
    throw std::runtime_error(fmt::format("{}:{}: this file is in {}, which has no '{}'", name,
                                         lines_of(done).size(), encoding, rest.substr(0, length)));
  }
  result.bytes_ = std::string(mark) + converted.bytes;
  return result;
}

}  // namespace mipsoc
