#include "app/output_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "app/failure.h"

namespace mipsoc {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_(std::move(path)), draft_(path_) {
  if (path_ == "-") return;
  std::error_code ignored;
  const fs::file_status old = fs::symlink_status(path_, ignored);
  const bool replaces = is_regular_file(old);
  if (replaces && access(path_.c_str(), W_OK) != 0) fail(status::usage);
  if (replaces || (old.type() == fs::file_type::not_found && !path_.empty())) {
    static int drafts = 0;
    draft_ = fs::path(path_).replace_filename(fmt::format(".mipsoc-{}-{}", getpid(), ++drafts));
  }
  stream_ = std::fopen(draft_.c_str(), draft_ == path_ ? "wb" : "wbx");
  if (stream_ == nullptr) fail(status::usage);
  if (replaces) fs::permissions(draft_, old.permissions(), ignored);
}

OutputFile::~OutputFile() {
  if (finished_ || path_ == "-") return;
  if (stream_ != nullptr) std::fclose(stream_);
  if (draft_ != path_) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(status::io_error);
}

void OutputFile::finish(std::string_view last_bytes) {
  write(last_bytes);
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(status::io_error);
  if (draft_ != path_ && std::rename(draft_.c_str(), path_.c_str()) != 0) fail(status::io_error);
  finished_ = true;
}

void OutputFile::fail(int exit_status) const {
  throw Failure(exit_status,
                fmt::format("cannot write {}: {}", path_ == "-" ? "standard output" : path_,
                            std::strerror(errno)));
}

void write_file(const std::string& path, std::string_view bytes) { OutputFile(path).finish(bytes); }

}  // namespace mipsoc
