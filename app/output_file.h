// A file that a command writes. One that cannot be finished is removed, so none looks complete
// when it is not.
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
  void finish();

 private:
  [[noreturn]] void fail(int exit_status) const;

  std::string path_;
  std::FILE* stream_;
  bool finished_ = false;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace mipsoc
