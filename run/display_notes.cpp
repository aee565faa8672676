#include "run/display_notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <filesystem>
#include <set>

#include "assembler/lexer.h"
#include "run/bitmap.h"

namespace mipsoc {
namespace {

using Stems = std::initializer_list<std::string_view>;

bool mentions(std::string_view text, Stems stems) {
  return std::ranges::any_of(
      stems, [text](std::string_view stem) { return text.find(stem) != std::string_view::npos; });
}

bool mentions_display(std::string_view text) {
  return mentions(text, {"display", "bitmap", "bit map", "screen", "resolu", "tela", "pantalla",
                         "cran", "affichage", "schermo", "scherm", "anzeige", "显示", "顯示"});
}
bool mentions_unit(std::string_view text) {
  return mentions(text, {"unit", "unidad", "einheit", "eenhe", "单元", "单位", "單位"});
}
bool mentions_width(std::string_view text) {
  return mentions(text, {"width", "widht", "larg", "anch", "breite", "breedte", "宽", "寬"});
}
bool mentions_height(std::string_view text) {
  return mentions(text, {"heig", "hight", "altu", "alto", "altez", "haut", "höhe", "hoogte", "高"});
}

// MARS offers units up to 32 and sizes from 64, so a number tells which of the two it is.
bool is_unit(uint32_t number) { return std::has_single_bit(number) && number <= 32; }
bool is_size(uint32_t number) { return std::has_single_bit(number) && number - 64 <= 1024 - 64; }

// Numbers with no word between them, as in "512 x 256", and the words before them.
struct Phrase {
  std::string_view before;
  std::vector<uint32_t> numbers;
};

std::vector<Phrase> phrases_of(std::string_view line) {
  std::vector<Phrase> phrases;
  size_t words_start = 0;
  for (size_t at = 0; (at = line.find_first_of("0123456789", at)) != std::string_view::npos;) {
    const bool hex = line.substr(at, 2) == "0x" && line.size() > at + 2 &&
                     std::isxdigit(line[at + 2] & 0xff) != 0;
    const char letter = at == 0 ? ' ' : line[at - 1];
    uint32_t number = 0;
    const char* const end =
        std::from_chars(&line[at] + (hex ? 2 : 0), line.data() + line.size(), number, hex ? 16 : 10)
            .ptr;
    const std::string_view words = line.substr(words_start, at - words_start);
    at = static_cast<size_t>(end - line.data());
    if (hex || (letter >= 'a' && letter <= 'z' && letter != 'x') || letter == '$') continue;
    const bool joined = words.size() <= 6 &&
                        words.find_first_of("abcdefghijklmnoqrstuvwyz=") == std::string_view::npos;
    if (phrases.empty() || !joined) phrases.push_back({words, {}});
    phrases.back().numbers.push_back(number);
    words_start = at;
  }
  return phrases;
}

// The first statement of each counts.
void take_pair(std::span<const uint32_t> numbers, std::string_view words,
               std::optional<uint32_t>& across, std::optional<uint32_t>& down) {
  const bool wide = mentions_width(words), high = mentions_height(words);
  const bool both = numbers.size() > 1 || wide == high;
  if (!across && (both || wide)) across = numbers.front();
  if (!down && (both || high)) down = numbers[numbers.size() > 1 ? 1 : 0];
}

// Returns whether the line has any.
bool read_sizes(std::string_view line, StatedDisplay& stated) {
  bool found = false;
  for (const auto& [before, numbers] : phrases_of(line)) {
    std::vector<uint32_t> units, sizes;
    std::ranges::copy_if(numbers, std::back_inserter(units), is_unit);
    std::ranges::copy_if(numbers, std::back_inserter(sizes), is_size);
    if (units.size() + sizes.size() != numbers.size()) continue;

    const bool has_side = mentions_width(before) || mentions_height(before);
    const bool whole_list = sizes.size() == 2 && units.size() == 2;  // "8-8-512-256"
    const bool named_unit =
        mentions_unit(before) || (mentions(before, {"pixel", "píxel"}) &&
                                  (has_side || units.size() == 2 || mentions(before, {"size"})));
    if (!units.empty() && (whole_list || (sizes.empty() && named_unit))) {
      take_pair(units, before, stated.unit_width, stated.unit_height);
      found = true;
    }
    const bool named_size = sizes.size() == 2 ? mentions_display(line) || has_side ||
                                                    mentions(before, {"size", "taille", "tama"})
                                              : has_side && sizes.size() == 1;
    if (whole_list || (units.empty() && named_size)) {
      take_pair(sizes, before, stated.width, stated.height);
      found = true;
    }
  }
  return found;
}

std::optional<uint32_t> base_in(std::string_view line, const MemoryMap& map) {
  if (!mentions(line, {"bitmap", "bit map", "display", "base"}) || mentions(line, {"keyboard"}))
    return std::nullopt;
  for (const uint32_t base : {map.extern_base, map.gp, map.data_base, map.heap_base}) {
    if (mentions(line, {fmt::format("0x{:08x}", base)})) return base;
  }
  if (mentions(line, {"$gp", "(gp)", " gp", "global pointer"})) return map.gp;
  if (mentions(line, {"heap"})) return map.heap_base;
  if (mentions(line, {"static"})) return map.data_base;
  if (mentions(line, {"global data"})) return map.extern_base;
  if (mentions(line, {"base"}) && mentions(line, {"0xffff0000", "memory map"}))
    return map.devices.base;
  return std::nullopt;
}

int completeness(const StatedDisplay& s) {
  return s.has_sizes() ? 4 : (s.width ? 1 : 0) + (s.height ? 1 : 0) + (s.unit_width ? 1 : 0);
}

// Settings stand together, so that a "width" elsewhere is not taken for one of them. The fullest
// list counts, and of those the first.
class NoteReader {
 public:
  NoteReader(StatedDisplay header, const MemoryMap& map) : best_(std::move(header)), map_(map) {}

  void read(const SourceFile& file, bool is_code) {
    uint32_t topic_ends = 0, list_ends = 0;
    for (uint32_t number = 1; number <= file.line_count(); ++number) {
      std::string_view text = file.line(number);
      if (is_code) text.remove_prefix(std::min(text.find('#'), text.size()));
      if (text.empty()) continue;
      if (number > list_ends) end_list();
      const std::string line = to_lower(text.substr(0, 1000));
      if (mentions_display(line) || mentions_unit(line)) topic_ends = number + 12;
      if (number > topic_ends) continue;
      if (const std::optional<uint32_t> base = base_in(line, map_)) {
        if (!list_.base) list_.base = base;
        if (!any_base_) any_base_ = base;
      }
      const std::string_view code =
          file.line(number).substr(0, file.line(number).size() - text.size());
      if (code.find_first_not_of(" \t") != std::string_view::npos &&
          code.find('.') == std::string_view::npos)
        continue;  // a remark on an instruction
      if (!read_sizes(line, list_)) continue;
      if (list_.origin.empty()) list_.origin = fmt::format("{}:{}", file.name(), number);
      list_ends = number + 6;
    }
    end_list();
  }

  StatedDisplay result() {
    if (!best_.base) best_.base = any_base_;
    return best_;
  }

 private:
  void end_list() {
    const bool contradicts =
        best_.base && best_.width && best_.height && list_.width != best_.width;
    if (completeness(list_) > completeness(best_) && !contradicts) {
      if (best_.base) list_.base = best_.base;
      best_ = list_;
    }
    list_ = {};
  }

  StatedDisplay best_, list_;
  std::optional<uint32_t> any_base_;
  const MemoryMap& map_;
};

// Such as README.md and readme_fr.txt. A project may have one in each language.
std::vector<SourceFile> readmes_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> paths;
  std::error_code error, unreadable;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != end(entry); entry.increment(error)) {
    const std::string name = to_lower(entry->path().filename().native());
    const bool is_text = name == "readme" || name.ends_with(".md") || name.ends_with(".txt");
    if (name.starts_with("readme") && is_text && entry->is_regular_file(unreadable))
      paths.insert((folder / entry->path().filename()).lexically_normal());
  }
  std::vector<SourceFile> files;
  for (const std::filesystem::path& path : paths) {
    try {
      files.push_back(SourceFile::read(path));
    } catch (const std::runtime_error&) {
      continue;  // it was only for a clue
    }
  }
  return files;
}

void read_constants(std::string_view code, const MemoryMap& map, DisplayClues& clues) {
  for (size_t at = 0; (at = code.find_first_of("xX", at + 1)) != std::string_view::npos;) {
    uint32_t number = 0;
    if (code[at - 1] == '0') std::from_chars(&code[at] + 1, code.data() + code.size(), number, 16);
    if (number != 0) clues.constants.push_back(number);
    clues.names_heap |= number == map.heap_base || number == map.heap_base >> 16;
  }
}

DisplayClues display_clues(const Program& program) {
  const MemoryMap& map = program.image.map;
  DisplayClues clues;
  clues.stated = header_of(program);
  clues.in_header = clues.stated.has_sizes() && clues.stated.base;
  if (clues.in_header || program.compiled() || program.sources.empty()) return clues;

  NoteReader notes(clues.stated, map);
  for (const SourceFile& file : program.sources) {
    notes.read(file, true);
    read_constants(file.text(), map, clues);
    clues.names_heap |= mentions(file.text(), {std::to_string(map.heap_base)});
  }
  const auto folder = std::filesystem::path(program.sources[0].name()).parent_path();
  std::vector<SourceFile> readmes = readmes_in(folder);
  if (readmes.empty()) readmes = readmes_in(folder / "..");  // as from src/
  for (const SourceFile& readme : readmes) notes.read(readme, false);
  clues.stated = notes.result();
  std::ranges::sort(clues.constants);
  return clues;
}

}  // namespace

void find_display(DeviceOptions& devices, const Program& program) {
  if (!devices.bitmap)
    devices.display_clues = std::make_shared<DisplayClues>(display_clues(program));
}

}  // namespace mipsoc
