#include "course/lms/class_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <csignal>
#include <fstream>

#include "course/grade/file_chooser.h"
#include "support/children.h"
#include "support/failure.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t most_export_bytes = uint64_t{4} << 30;

bool is_export_name(const std::optional<ExportName>& name) {
  return name && (name->moodle || name->file.find('/') == std::string::npos);
}

// An export that was unpacked and zipped again has a folder round it. Only Moodle's names are sure
// enough to be believed below more than one.
std::optional<ExportName> owner_of(const ZipEntry& entry) {
  if (entry.name.starts_with("__MACOSX/") ||
      fs::path(entry.name).filename().native().starts_with("._"))
    return std::nullopt;
  std::optional<ExportName> name = parse_export_name(entry.name);
  const size_t mark = entry.name.find(moodle_mark);
  const size_t slash =
      mark == std::string::npos ? entry.name.find('/') : entry.name.rfind('/', mark);
  if (is_export_name(name) || slash == std::string::npos || entry.name.starts_with("../") ||
      slash == 0)
    return name;
  const std::optional<ExportName> inner = parse_export_name(entry.name.substr(slash + 1));
  return is_export_name(inner) ? inner : name;
}

// A student's own zip may hold a name like Canvas's by chance.
bool is_export(const std::vector<ZipEntry>& entries,
               const std::vector<std::optional<ExportName>>& names) {
  size_t files = 0, named = 0;
  for (size_t n = 0; n < entries.size(); ++n) {
    if (names[n] && names[n]->moodle) return true;
    if (is_litter(entries[n].name)) continue;
    ++files;
    named += is_export_name(names[n]) ? 1 : 0;
  }
  return named > 0 && 2 * named >= files;
}

// Its index is gone, or all that can be found is that of a student's zip inside it.
bool is_broken_export(const std::string& path, const std::vector<ZipEntry>& entries) {
  try {
    const std::optional<ZipEntry> first = ZipReader(path, true).next();
    return first && is_export_name(owner_of(*first)) &&
           std::ranges::count(entries, first->name, &ZipEntry::name) == 0;
  } catch (const BadZip&) {
    return false;
  }
}

// For a file that has no student's name on it. It gets a row if it may be somebody's work.
std::optional<ExportName> stray(const ZipEntry& entry, const Spec& spec) {
  if (!has_zip_name(entry.name) && !named_like_source(spec, entry.name)) return std::nullopt;
  return ExportName{{}, entry.name, entry.name + ".", fs::path(entry.name).filename()};
}

bool may_be_work(const Spec& spec, const fs::path& file) {
  try {
    return named_like_source(spec, file) || holds_source(file);
  } catch (const std::runtime_error&) {
    return true;  // marking the folder tells whose fault it is
  }
}

// Of a folder that has nothing else to mark, as a student's may once Moodle's zip is unpacked.
std::set<std::string> only_zips_in(const std::string& folder, const Spec& spec) {
  std::set<std::string> zips;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (is_litter(name)) continue;
    if (!is_regular_file(entry->symlink_status(error))) return {};
    if (has_zip_name(name)) {
      zips.insert(entry->path());
    } else if (may_be_work(spec, entry->path())) {
      return {};
    }
  }
  return error ? std::set<std::string>() : zips;
}

[[noreturn]] void refuse_export(const std::string& path, std::string_view why) {
  throw Failure(status::io_error, fmt::format("cannot read the class in {}: {}", path, why));
}

bool names_several_students(const std::string& folder) {
  std::set<std::string> owners;
  std::error_code error;
  if (!is_directory(fs::symlink_status(folder, error))) return false;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    const std::string name = entry->path().filename().native();
    const auto parsed = parse_export_name(entry->is_directory(error) ? name + "/" : name);
    if (is_export_name(parsed) && !is_litter(name)) owners.insert(parsed->owner);
  }
  return owners.size() > 1;
}

// As a zip of it would be listed, without the feedback of an earlier marking.
std::vector<ZipEntry> list_folder(const std::string& folder) {
  std::vector<ZipEntry> entries;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const fs::file_status kind = entry.symlink_status();
      if (is_directory(kind) || entry.path().native().ends_with("_feedback.txt")) continue;
      if (entries.size() == most_zip_entries) refuse_export(folder, "it has too many files");
      entries.push_back({entry.path().lexically_relative(folder),
                         is_regular_file(kind) ? entry.file_size() : 0, is_regular_file(kind)});
    }
  } catch (const fs::filesystem_error& error) {
    refuse_export(folder, fmt::format("{}: {}", error.path1().native(), error.code().message()));
  }
  std::ranges::sort(entries, {}, &ZipEntry::name);
  return entries;
}

void copy_bytes(const fs::path& file, std::FILE* out) {
  std::ifstream in(file, std::ios::binary);
  std::array<char, 1 << 16> buffer;
  while (in.read(buffer.data(), buffer.size()).gcount() > 0)
    std::fwrite(buffer.data(), 1, static_cast<size_t>(in.gcount()), out);
  if (!in.eof() || std::ferror(out) != 0 || std::fflush(out) != 0)
    throw BadZip(std::generic_category().message(errno));
}

// In a process of its own, so that no zip can stop the class.
std::string open_zips(Unpacker unpacker) {
  constexpr ResourceCaps caps{60, rlim_t{1} << 30};
  unpacker.remove_opened();  // by an earlier try
  const ChildEnd end = run_job([&] {
    caps.apply();
    unpacker.open_zips();
    return unpacker.note();
  });
  if (end.ok()) return end.output;
  const bool crashed = end.signal == SIGSEGV || end.signal == SIGABRT;
  if (!crashed && !caps.out_of_time(end) && !caps.out_of_memory(end))
    throw std::runtime_error(end.cause());
  unpacker.remove_opened();
  return "its zips could not be unpacked";
}

}  // namespace

void ClassList::add(const std::string& path) {
  const std::string feedback_file = fs::path(path).filename().string() + ".feedback.txt";
  std::error_code unreadable;
  const fs::file_status kind = fs::symlink_status(path, unreadable);
  if (const auto zips = is_directory(kind) ? only_zips_in(path, spec_) : std::set<std::string>();
      !zips.empty()) {
    Row& row = add_unpacked(path, feedback_file);
    for (const std::string& zip : zips) row.unpacker->add_zip(zip);
    return;
  }
  if (!has_zip_name(path) || !is_regular_file(kind) || !starts_as_zip(path))
    return rows.push_back({path, feedback_file});

  std::vector<ZipEntry> entries;
  std::string fault = "it is cut short";
  try {
    entries = list_zip(path);
  } catch (const BadZip& error) {
    fault = error.what();
  }
  Names names(entries.size());
  std::ranges::transform(entries, names.begin(), owner_of);
  if (is_export(entries, names)) {
    ZipReader zip(path);
    return add_export(path, entries, names, [&](const ZipEntry&) {
      zip.next();
      return std::bind_front(&ZipReader::copy_to, &zip);
    });
  }
  if (is_broken_export(path, entries)) refuse_export(path, fault);
  add_unpacked(path, feedback_file).unpacker->add_zip(path);
}

bool ClassList::add_if_class(const std::string& folder) {
  if (!names_several_students(folder)) return false;
  const std::vector<ZipEntry> entries = list_folder(folder);
  Names names(entries.size());
  std::ranges::transform(entries, names.begin(), owner_of);
  if (!is_export(entries, names)) return false;
  add_export(folder, entries, names, [&](const ZipEntry& entry) {
    return std::bind_front(copy_bytes, fs::path(folder) / entry.name);
  });
  return true;
}

ClassList::Row& ClassList::add_unpacked(const std::string& name, const std::string& feedback_file) {
  if (!scratch_) scratch_ = std::make_unique<ScratchFolder>();
  Handin handin(name);
  handin.path = scratch_->subfolder(rows.size());
  return rows.emplace_back(Row{handin, feedback_file, {}, Unpacker(handin.path)});
}

void ClassList::add_export(const std::string& path, const std::vector<ZipEntry>& entries,
                           const Names& names,
                           const std::function<Unpacker::Copy(const ZipEntry&)>& open) {
  // Each owner's files, by their number in the zip.
  std::map<std::string, std::vector<std::pair<size_t, ExportName>>> owners;
  uint64_t bytes = 0;
  for (size_t n = 0; n < entries.size(); ++n) {
    if (!names[n] && is_litter(entries[n].name)) continue;
    if (const std::optional<ExportName> name = names[n] ? names[n] : stray(entries[n], spec_)) {
      owners[name->owner].emplace_back(n, *name);
      bytes += Unpacker::cost_of(entries[n]);
    } else {
      warnings.push_back(fmt::format("{} in {} has no student's name, and was not marked",
                                     in_quotes(entries[n].name), path));
    }
  }
  if (bytes > most_export_bytes)
    refuse_export(path, fmt::format("it unpacks to over {} GiB", most_export_bytes >> 30));

  std::map<size_t, std::pair<size_t, std::string>> places;  // an entry's row, and its name there
  for (auto& [owner, files] : owners) {
    std::ranges::stable_sort(files, std::greater(), [](const auto& file) {
      return std::tie(file.second.upload, file.second.file);
    });
    const ExportName& newest = files.front().second;
    Row& row = add_unpacked(owner, newest.prefix + "feedback.txt");
    row.student = newest.student;
    row.handin.id = newest.student.id.empty() ? owner : newest.student.id;
    std::set<std::string> seen;
    for (const auto& [n, name] : files) {
      if (!seen.insert(name.file).second) continue;  // an older upload of the same name
      places[n] = {rows.size() - 1, name.file};
      if (name.file.find('/') == std::string::npos) row.handin.uploads.push_back(name.file);
    }
  }

  for (size_t n = 0; n < entries.size(); ++n) {
    if (stop_requested) throw Failure(status::interrupted, "interrupted; nothing was written");
    try {
      ZipEntry entry = entries[n];
      const Unpacker::Copy copy = open(entry);
      if (!places.contains(n)) continue;
      Row& row = rows[places[n].first];
      entry.name = places[n].second;
      if (!row.unpacker->add(entry, copy)) std::erase(row.handin.uploads, entry.name);
    } catch (const BadZip& fault) {
      refuse_export(path, fmt::format("{}: {}", printable(entries[n].name), fault.what()));
    }
  }
}

Marks ClassList::mark(const Row& row, const Marker& marker, const std::string& scratch) {
  if (!row.unpacker) return marker.mark(row.handin, scratch);
  Handin handin = row.handin;
  handin.note = row.unpacker->has_zips() ? open_zips(*row.unpacker) : row.unpacker->note();
  Marks marks = marker.mark(handin, scratch);
  row.unpacker->remove_opened();

  // The student knows the files by the names that they had in the zip.
  const std::string folder = handin.path + "/";
  boost::erase_all(marks.note, folder);
  for (TestMark& test : marks.tests) boost::erase_all(test.feedback, folder);
  return marks;
}

}  // namespace mipsoc
