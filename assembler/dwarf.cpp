#include "assembler/dwarf.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace mipsoc {
namespace {

class LineReader {
 public:
  LineReader(const Program& program, const SourceFinder& find)
      : text_(program.image.text), find_(find) {
    for (const TextBlock& block : text_) places_.emplace_back(block.words.size());
  }

  void read_unit(Dwarf_Die& unit) {
    Dwarf_Attribute attribute;
    const char* const folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    folder_ = folder != nullptr ? folder : "";
    by_name_.clear();
    if (!file_named(dwarf_diename(&unit), true)) return;

    Dwarf_Lines* rows = nullptr;
    size_t count = 0;
    if (dwarf_getsrclines(&unit, &rows, &count) != 0) return;
    if (dwarf_getsrcfiles(&unit, &files_, nullptr) == 0) mark_inlined_calls(unit, 0);
    std::optional<Place> place;
    Dwarf_Addr start = 0, last_end = 0;
    for (size_t n = 0; n < count; ++n) {
      Dwarf_Line* const row = dwarf_onesrcline(rows, n);
      Dwarf_Addr address = 0;
      int line = 0;
      bool is_end = false;
      dwarf_lineaddr(row, &address);
      dwarf_lineno(row, &line);
      dwarf_lineendsequence(row, &is_end);
      if (place) mark(start, address, *place);
      start = address;
      if (is_end) last_end = address;
      // libdw sorts the end of a sequence before its last row, if that row is empty.
      if (is_end || (address == last_end && dwarf_haspc(&unit, address) != 1)) {
        place.reset();
      } else if (line != 0) {  // or it is code that the compiler made up, for the line before
        place = place_at(dwarf_linesrc(row, nullptr, nullptr), static_cast<uint32_t>(line));
      }
    }
  }

  SourceLines finish() {
    SourceLines lines;
    std::map<uint32_t, uint32_t> kept;  // the files that have code, and their new numbers
    for (const auto& block : places_) {
      for (const Place& place : block) {
        if (place.line != 0) kept.try_emplace(place.file);
      }
    }
    for (auto& [file, number] : kept) {
      number = static_cast<uint32_t>(lines.sources.size());
      lines.sources.push_back(std::move(sources_[file]));
    }
    for (size_t block = 0; block < text_.size(); ++block) {
      Place previous;
      for (uint32_t address = text_[block].base; const Place& place : places_[block]) {
        if (place.line != 0 && place == previous) {
          ++lines.statements.back().words;
        } else if (place.line != 0) {
          lines.statements.push_back(
              {address, 1, whole_line(lines.sources, kept[place.file], place.line), {}});
        }
        previous = place;
        address += 4;
      }
    }
    return lines;
  }

 private:
  struct Place {
    uint32_t file = 0;
    uint32_t line = 0;

    bool operator==(const Place&) const = default;
  };

  static Location whole_line(const Sources& sources, uint32_t file, uint32_t line) {
    const std::string_view text = sources[file].line(line);
    const size_t indent = std::min(text.find_first_not_of(" \t"), text.size());
    return {file, line, static_cast<uint32_t>(indent), static_cast<uint32_t>(text.size() - indent)};
  }

  std::optional<uint32_t> file_named(const char* name, bool is_unit = false) {
    if (name == nullptr) return std::nullopt;
    if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
    const auto [file, is_new] = by_path_.try_emplace((folder_ / name).lexically_normal());
    if (std::optional<SourceFile> source = is_new ? find_(file->first, is_unit) : std::nullopt) {
      file->second = sources_.size();
      sources_.push_back(std::move(*source));
    }
    return by_name_[name] = file->second;
  }

  std::optional<Place> place_at(const char* name, Dwarf_Word line) {
    const std::optional<uint32_t> file = file_named(name);
    if (!file || line == 0 || line > sources_[*file].line_count()) return std::nullopt;
    return Place{*file, static_cast<uint32_t>(line)};
  }

  // The outer calls first, so that the innermost in the program's own files is the one that stays.
  void mark_inlined_calls(Dwarf_Die& scope, int depth) {
    constexpr int deepest = 200;
    Dwarf_Die child;
    if (depth == deepest || dwarf_child(&scope, &child) != 0) return;
    do {
      if (dwarf_tag(&child) == DW_TAG_inlined_subroutine) mark_call(child);
      mark_inlined_calls(child, depth + 1);
    } while (spend(1) && dwarf_siblingof(&child, &child) == 0);
  }

  void mark_call(Dwarf_Die& call) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0, line = 0;
    if (dwarf_formudata(dwarf_attr(&call, DW_AT_call_file, &attribute), &file) != 0) return;
    dwarf_formudata(dwarf_attr(&call, DW_AT_call_line, &attribute), &line);
    const std::optional<Place> place =
        place_at(dwarf_filesrc(files_, file, nullptr, nullptr), line);
    if (!place) return;
    Dwarf_Addr base = 0, start = 0, end = 0;
    for (ptrdiff_t next = 0;
         spend(1) && (next = dwarf_ranges(&call, next, &base, &start, &end)) > 0;)
      mark(start, end, *place);
  }

  void mark(Dwarf_Addr start, Dwarf_Addr end, Place place) {
    for (size_t n = 0; n < text_.size() && spend(1); ++n) {
      const TextBlock& block = text_[n];
      if (start < block.base || start >= block.end() || end <= start) continue;
      const Dwarf_Addr first = (start - block.base) / 4;
      const Dwarf_Addr last = (std::min<Dwarf_Addr>(end, block.end()) - block.base) / 4;
      if (spend(last - first))
        std::fill(places_[n].data() + first, places_[n].data() + last, place);
    }
  }

  // Only a file that is made to waste time gets to the end of this.
  bool spend(uint64_t steps) { return (steps_ += steps) < 200'000'000; }

  const std::vector<TextBlock>& text_;
  const SourceFinder& find_;
  std::vector<std::vector<Place>> places_;  // of each word of the text
  Sources sources_;
  std::map<std::string, std::optional<uint32_t>> by_path_;
  uint64_t steps_ = 0;

  // Of the current unit.
  std::filesystem::path folder_;
  Dwarf_Files* files_ = nullptr;
  std::map<const char*, std::optional<uint32_t>> by_name_;  // libdw keeps one copy of each
};

}  // namespace

SourceLines read_dwarf(const Program& program, const SourceFinder& find) {
  std::string bytes(program.elf->text());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(bytes.data(), bytes.size()),
                                                     elf_end);
  if (!elf) return {};
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(
      dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end);
  if (!dwarf) return {};
  dwarf_setalt(dwarf.get(), dwarf.get());  // or it would open any file that this one names

  LineReader reader(program, find);
  Dwarf_Die die;
  for (Dwarf_CU* unit = nullptr;
       dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
    reader.read_unit(die);
  }
  return reader.finish();
}

}  // namespace mipsoc
