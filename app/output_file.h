// A file that a command writes. It takes its name only when it is finished, so none looks complete
// when it is not, and a command that fails leaves the old file as it was.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace mipsoc {

class OutputFile {
 public:
  // "-" is standard output. Every member throws Failure.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void finish(std::string_view last_bytes = "");

  // Where its bytes are until then, for a library that writes them itself.
  const std::string& draft() const { return draft_; }

 private:
  [[noreturn]] void fail(int exit_status) const;

  std::string path_;
  std::string draft_;  // or the path itself, for a link, a pipe or a device
  std::FILE* stream_ = stdout;
  bool finished_ = false;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace mipsoc
