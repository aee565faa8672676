#include "course/lms/unpacker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "assembler/diagnostics.h"
#include "assembler/lexer.h"
#include "course/grade/host_trouble.h"
#include "support/text.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t most_unpacked_bytes = 256 << 20;
constexpr size_t most_unpacked_files = 5'000;
constexpr int deepest_zip = 4;
constexpr ptrdiff_t deepest_folder = 32;

bool leads_outside(const fs::path& name) {
  return name.is_absolute() || std::ranges::count(name, "..") != 0;
}

uint64_t size_limit_of(const std::string& name) {
  return has_zip_name(name) ? most_unpacked_bytes : SourceFile::max_size;
}

std::string too_much(uint64_t bytes, size_t files) {
  if (bytes > most_unpacked_bytes)
    return fmt::format("a submission may unpack to {} MiB", most_unpacked_bytes >> 20);
  if (files > most_unpacked_files)
    return fmt::format("a submission may unpack to {} files", with_commas(most_unpacked_files));
  return {};
}

// Such as a PDF. Only its name is unpacked, to say what was handed in.
bool is_document(const std::string& name) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".pdf",  ".doc",  ".docx", ".odt", ".pages", ".ppt", ".pptx", ".xlsx", ".png", ".jpg",
       ".jpeg", ".heic", ".gif",  ".mp4", ".mov",   ".mkv", ".jar",  ".exe",  ".rar", ".7z"});
  return std::ranges::count(extensions, to_lower(fs::path(name).extension().string())) != 0;
}

}  // namespace

bool is_litter(const std::string& name) {
  const fs::path path = name;
  return !leads_outside(path) && std::ranges::any_of(path, [](const fs::path& part) {
    return (part.native().starts_with('.') && part != ".") || part == "__MACOSX" ||
           part == "Thumbs.db" || part == "desktop.ini";
  });
}

Unpacker::Unpacker(fs::path folder) : folder_(std::move(folder)) { create_directory(folder_); }

uint64_t Unpacker::cost_of(const ZipEntry& entry) {
  const bool unread = is_litter(entry.name) || is_document(entry.name);
  return unread || entry.size > size_limit_of(entry.name) ? 0 : entry.size;
}

bool Unpacker::leave_out(const std::string& name, const std::string& why) {
  notes_.push_back(fmt::format("{} was left out: {}", in_quotes(name), why));
  return false;
}

bool Unpacker::add(const ZipEntry& entry, const Copy& copy, const Zip& from) {
  if (is_litter(entry.name)) return false;
  const fs::path name = from.name / entry.name;
  if (entry.name.empty()) return leave_out(name / "?", "it has no name");
  if (leads_outside(entry.name)) return leave_out(entry.name, "it would lie outside the folder");
  if (!entry.is_file) return leave_out(name, "it is a link");
  if (std::distance(name.begin(), name.end()) > deepest_folder)
    return leave_out(name, fmt::format("it is over {} folders deep", deepest_folder));
  if (!is_document(name) && entry.size > size_limit_of(name))
    return leave_out(name,
                     fmt::format("it is over the limit of {} MiB", size_limit_of(name) >> 20));
  if (const std::string why = too_much(bytes_ + cost_of(entry), files_ + 1); !why.empty())
    return leave_out(name, why);
  bytes_ += cost_of(entry);
  ++files_;
  if (!has_zip_name(name)) return save(copy, folder_ / name, name, is_document(name));

  if (from.depth == deepest_zip)
    return leave_out(name, fmt::format("zips may be nested {} deep", deepest_zip));
  if (std::ranges::count(zips_, name, &Zip::name) != 0)
    return leave_out(name, "another file has that name");
  const fs::path file = folder_ / from.name / fmt::format(".zip-{}", zips_.size());
  if (save(copy, file, name, false)) zips_.push_back({file, name, from.depth + 1});
  return false;
}

bool Unpacker::save(const Copy& copy, const fs::path& file, const std::string& name, bool empty) {
  std::error_code error;
  create_directories(file.parent_path(), error);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> out(
      error ? nullptr : std::fopen(file.c_str(), "wbx"), std::fclose);
  if (!out) {
    if (!error) error.assign(errno, std::generic_category());
    if (error == std::errc::file_exists) return leave_out(name, "another file has that name");
    if (is_host_trouble(error.value())) throw std::system_error(error, "cannot unpack " + name);
    return leave_out(name, error.message());
  }
  try {
    if (!empty) copy(out.get());
  } catch (const BadZip&) {
    remove(file);
    throw;
  }
  return true;
}

void Unpacker::add_zip(const std::string& path) {
  zips_.push_back({fs::absolute(path), fs::path(path).filename(), 1});
}

void Unpacker::open(const Zip& zip) {
  uint64_t bytes = bytes_;
  size_t files = files_;
  for (const ZipEntry& entry : list_zip(zip.file)) {
    bytes += cost_of(entry);
    files += is_litter(entry.name) ? 0 : 1;
  }
  if (const std::string why = too_much(bytes, files); !why.empty()) throw BadZip(why);
  for (ZipReader reader(zip.file); const std::optional<ZipEntry> entry = reader.next();) {
    try {
      add(*entry, std::bind_front(&ZipReader::copy_to, &reader), zip);
    } catch (const BadZip& fault) {
      leave_out(zip.name / entry->name, fault.what());
    }
  }
}

void Unpacker::open_zips() {
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
  for (size_t n = 0; n < zips_.size(); ++n) {
    const Zip zip = zips_[n];
    try {
      open(zip);
    } catch (const BadZip& fault) {
      notes_.push_back(
          fmt::format("{} could not be unpacked: {}", in_quotes(zip.name.native()), fault.what()));
    }
  }
}

void Unpacker::remove_opened() const {
  std::error_code never_made;
  for (const Zip& zip : zips_) remove_all(folder_ / zip.name, never_made);
}

std::string Unpacker::note() const {
  constexpr size_t most = 5;
  std::vector<std::string> shown = notes_;
  if (shown.size() > most) {
    shown.resize(most);
    shown.push_back(fmt::format("and {} more", notes_.size() - most));
  }
  return fmt::format("{}", fmt::join(shown, "; "));
}

}  // namespace mipsoc
