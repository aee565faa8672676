// Reads the values of a spec's keys. Each throws std::invalid_argument with what the key takes.
#pragma once

#include "course/grade/spec.h"

namespace mipsoc {

// Parted by spaces or commas.
std::vector<std::string> words_of(std::string text);

// With its end. \n, \t, \\ and \xNN are escapes.
std::string line_of(std::string_view text);

double amount(std::string_view text, double most);
Tier tier_of(const IniEntry& entry);
Reg register_called(const std::string& name);
DrawRange range_of(const std::vector<std::string>& words);

MemoryWords memory_words(const IniEntry& entry);   // PLACE: WORD...
MemoryWords given_words(const IniEntry& entry);    // the same, or PLACE: "TEXT"
MemoryWords matched_words(const IniEntry& entry);  // PLACE: COUNT
std::pair<MemoryWords, DrawRange> drawn_words(const IniEntry& entry);
std::pair<Reg, DrawRange> drawn_register(const IniEntry& entry);

void add_instruction_names(std::set<std::string, std::less<>>& names, const IniEntry& entry);

}  // namespace mipsoc
