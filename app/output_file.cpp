#include "app/output_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "app/failure.h"

namespace mipsoc {

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), stream_(path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb")) {
  if (stream_ == nullptr) fail(status::usage);
}

OutputFile::~OutputFile() {
  if (finished_ || path_ == "-") return;
  if (stream_ != nullptr) std::fclose(stream_);
  std::error_code ignored;
  if (is_regular_file(std::filesystem::symlink_status(path_, ignored))) std::remove(path_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(status::io_error);
}

void OutputFile::finish() {
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(status::io_error);
  finished_ = true;
}

void OutputFile::fail(int exit_status) const {
  throw Failure(exit_status,
                fmt::format("cannot write {}: {}", path_ == "-" ? "standard output" : path_,
                            std::strerror(errno)));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.finish();
}

}  // namespace mipsoc
