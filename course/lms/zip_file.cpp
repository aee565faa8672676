#include "course/lms/zip_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>
#include <cctype>
#include <clocale>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "assembler/lexer.h"
#include "course/grade/host_trouble.h"
#include "course/lms/bundle.h"
#include "support/text.h"

namespace mipsoc {
namespace {

// libarchive gives names in the locale's encoding, and none that this cannot spell.
class NamesInUtf8 {
 public:
  NamesInUtf8() = default;
  NamesInUtf8(const NamesInUtf8&) = delete;
  NamesInUtf8& operator=(const NamesInUtf8&) = delete;
  ~NamesInUtf8() { uselocale(before_); }

 private:
  static locale_t load() {
    const std::optional<std::string> bundle = own_bundle();
    if (bundle) setenv("LOCPATH", (*bundle + "/lib/locale").c_str(), 1);
    const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (bundle) unsetenv("LOCPATH");  // which would hide the host's from other programs
    return locale;
  }
  static locale_t utf_8() {
    static const locale_t locale = load();
    return locale;
  }

  locale_t before_ = uselocale(utf_8());
};

// Some of Windows's zippers write \ between folders. But a name that is not UTF-8 is in a code page
// that the zip does not state, and in Shift-JIS, GBK and Big5 that byte also ends characters. Where
// it may, it parts a name only if nothing else does and a letter follows, as in main.asm. Either
// mistake then leaves a file with its extension.
std::string with_slashes(const std::string& name, bool is_utf_8) {
  const bool has_slash = name.find('/') != std::string::npos;
  std::string path = name;
  for (size_t at = 0; (at = name.find('\\', at)) != std::string::npos; ++at) {
    const bool may_end_character = !is_utf_8 && at > 0 && (name[at - 1] & 0x80) != 0;
    if (!may_end_character || (!has_slash && std::isalpha(static_cast<uint8_t>(name[at + 1])) != 0))
      path[at] = '/';
  }
  while (path.starts_with("./")) path.erase(0, 2);
  return path;
}

}  // namespace

ZipReader::ZipReader(const std::string& path, bool from_front)
    : file_(std::fopen(path.c_str(), "rb"), std::fclose), archive_(nullptr, archive_read_free) {
  if (!file_) {
    const std::error_code error(errno, std::generic_category());
    if (is_host_trouble(error.value())) throw std::system_error(error, "cannot read " + path);
    throw BadZip(error.message());
  }
  archive_.reset(archive_read_new());
  (from_front ? archive_read_support_format_zip_streamable
              : archive_read_support_format_zip_seekable)(archive_.get());
  archive_read_set_options(archive_.get(), "zip:!mac-ext");
  if (archive_read_open_fd(archive_.get(), fileno(file_.get()), 1 << 14) != ARCHIVE_OK) fail();
}

void ZipReader::fail() const {
  const char* const text = archive_error_string(archive_.get());
  if (archive_errno(archive_.get()) == EIO) throw std::system_error(EIO, std::generic_category());
  const std::string cause = text != nullptr ? text : "it is damaged";
  throw BadZip(cause.starts_with("Unrecognized") ? "it is cut short, empty, or no zip"
               : cause.starts_with("Passphrase") ? "it needs a password"
                                                 : cause.substr(0, cause.find('\n')));
}

std::optional<ZipEntry> ZipReader::next() {
  const NamesInUtf8 names;
  archive_entry* entry = nullptr;
  do {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) fail();
  } while (archive_entry_filetype(entry) == AE_IFDIR);

  const char* const name = archive_entry_pathname(entry);
  size_ = static_cast<uint64_t>(archive_entry_size(entry));
  // libarchive drops a name that claims to be UTF-8 and is not. The file may still be the work.
  return ZipEntry{name != nullptr ? with_slashes(name, archive_entry_pathname_w(entry) != nullptr)
                                  : fmt::format("unreadable-name-{}", ++nameless_),
                  size_, archive_entry_filetype(entry) == AE_IFREG};
}

void ZipReader::copy_to(std::FILE* out) {
  std::array<char, 1 << 16> buffer;
  for (uint64_t total = 0;;) {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    if (count < 0) fail();
    if (count == 0) break;
    const auto size = static_cast<size_t>(count);
    total += size;
    if (total > size_) throw BadZip("a file is larger than its stated size");
    if (std::fwrite(buffer.data(), 1, size, out) != size) break;
  }
  if (std::ferror(out) != 0 || std::fflush(out) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot unpack a zip");
}

bool has_zip_name(const std::string& name) { return to_lower(name).ends_with(".zip"); }

bool starts_as_zip(const std::string& path) {
  std::string start(2, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), 2);
  return start == "PK";
}

std::vector<ZipEntry> list_zip(const std::string& path) {
  std::vector<ZipEntry> entries;
  for (ZipReader zip(path); std::optional<ZipEntry> entry = zip.next();) {
    if (entries.size() == most_zip_entries)
      throw BadZip(fmt::format("it has over {} files", with_commas(most_zip_entries)));
    entries.push_back(std::move(*entry));
  }
  return entries;
}

std::string zipped(const std::map<std::string, FileToZip>& files) {
  const NamesInUtf8 names;
  std::string bytes;
  const auto append = [](archive*, void* to, const void* data, size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status < 0)
      throw std::runtime_error(
          fmt::format("cannot make a zip: {}", archive_error_string(zip.get())));
  };
  require(archive_write_set_format_zip(zip.get()));
  require(archive_write_set_bytes_per_block(zip.get(), 0));
  require(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
  for (const auto& [name, file] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(file.bytes));
    require(archive_write_header(zip.get(), entry.get()));
    require(archive_write_data(zip.get(), file.bytes.data(), file.bytes.size()));
  }
  require(archive_write_close(zip.get()));
  return bytes;
}

}  // namespace mipsoc
