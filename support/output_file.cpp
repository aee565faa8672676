#include "support/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <utility>

#include "support/failure.h"
#include "support/streams.h"

namespace mipsoc {

namespace fs = std::filesystem;

Destination::Destination(std::string given) : path(std::move(given)) {
  if (path == "-") {
    descriptor = STDOUT_FILENO;
    return;
  }
  // A link at a time, because the last may lead to a file that is still to be made.
  constexpr int most_links = 40;
  std::error_code error;
  file = fs::absolute(path, error);
  for (int links = 0; links < most_links; ++links) {
    if (const fs::path folder = fs::canonical(file.parent_path(), error); !error)
      file = folder / file.filename();
    if (fs::equivalent(file.parent_path(), "/dev/fd", error)) {
      const std::string number = file.filename();
      std::from_chars(number.data(), number.data() + number.size(), descriptor.emplace(-1));
    }
    if (descriptor || !fs::is_symlink(file, error)) break;
    file = file.parent_path() / fs::read_symlink(file, error);
  }
}

void Destination::check_writable() const {
  const auto require = [this](bool condition, int cause) {
    if (!condition) throw UsageError(cannot_write(path, cause));
  };
  const auto require_access = [&](const fs::path& to) {
    const bool allowed = access(to.c_str(), W_OK) == 0;
    require(allowed, errno);
  };
  if (descriptor) {
    const int flags = fcntl(*descriptor, F_GETFL);
    require(flags != -1 && (flags & O_ACCMODE) != O_RDONLY, EBADF);
    return;
  }
  std::error_code error;
  const fs::file_status old = fs::status(file, error);
  require(!error || error == std::errc::no_such_file_or_directory, error.value());
  require(!is_directory(old), EISDIR);
  if (exists(old)) require_access(file);
  if (!exists(old) || is_regular_file(old)) require_access(file.parent_path());  // for the draft
}

OutputFile::OutputFile(std::string path) : destination_(std::move(path)) {
  if (destination_.descriptor == STDOUT_FILENO) {
    stream_ = stdout;
    return;
  }
  destination_.check_writable();
  std::error_code ignored;
  const fs::file_status old = fs::status(destination_.file, ignored);
  if (destination_.descriptor) {
    stream_ = fdopen(dup(*destination_.descriptor), "wb");  // opening it again would empty it
  } else if (exists(old) && !is_regular_file(old)) {
    stream_ = std::fopen(destination_.file.c_str(), "wb");
  } else {
    static int drafts = 0;
    draft_ = destination_.file.parent_path() / fmt::format(".mipsoc-{}-{}", getpid(), ++drafts);
    stream_ = std::fopen(draft_.c_str(), "wbx");
  }
  if (stream_ == nullptr) throw UsageError(cannot_write(destination_.path, errno));
  if (draft_.empty()) return;
  if (exists(old)) fs::permissions(draft_, old.permissions(), ignored);
  buffer_ = std::make_unique_for_overwrite<Buffer>();
  std::setvbuf(stream_, buffer_->data(), _IOFBF, buffer_->size());
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  fail_unless(std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size());
}

void OutputFile::finish(std::string_view last_bytes) {
  write(last_bytes);
  std::FILE* const stream = std::exchange(stream_, nullptr);
  fail_unless((stream == stdout ? std::fflush(stream) : std::fclose(stream)) == 0);
  if (!draft_.empty()) fail_unless(std::rename(draft_.c_str(), destination_.file.c_str()) == 0);
  draft_.clear();
}

void OutputFile::fail_unless(bool written) const {
  if (written) return;
  if (!draft_.empty()) throw Failure(status::io_error, cannot_write(destination_.path, errno));
  stream_has_failed(destination_.path);
}

void write_file(const std::string& path, std::string_view bytes) { OutputFile(path).finish(bytes); }

}  // namespace mipsoc
