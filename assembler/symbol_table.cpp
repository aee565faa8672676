#include "assembler/symbol_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/hints.h"
#include "model/isa/registers.h"

namespace mipsoc {

void SymbolTable::begin_file() {
  locals_.emplace_back();
  by_address_ = {};
}

void SymbolTable::define(const Token& name, uint32_t address, bool in_data) {
  if (parse_register(name.text)) {
    throw SourceError(name.location, in_quotes(name.text) + " is a register, so no label's name");
  }
  Entry*& entry = locals_.back()[name.text];
  if (entry != nullptr) throw duplicate(name, *entry);
  entry = &entries_.emplace_back(Entry{name.text, address, name.location, false, in_data});
  by_address_[in_data ? 1 : 0].emplace(address, entry);
}

void SymbolTable::make_global(const Token& name) {
  const auto local = locals_.back().find(name.text);
  if (local == locals_.back().end()) {
    if (shared_) return;  // it is some other file's, or unused
    throw SourceError(name.location,
                      in_quotes(name.text) + " is .globl, but this file has no such label",
                      hint_for_undefined(name.text, scope()));
  }
  const Entry* global = globals_.try_emplace(name.text, local->second).first->second;
  if (global != local->second) throw duplicate(name, *global);
  local->second->global = true;
}

bool SymbolTable::define_external(const Token& name, uint32_t address) {
  if (globals_.contains(name.text)) return false;
  globals_[name.text] =
      &entries_.emplace_back(Entry{name.text, address, name.location, true, true});
  return true;
}

void SymbolTable::move_labels(uint32_t from, uint32_t to, bool in_data) {
  auto& labels = by_address_[in_data ? 1 : 0];
  while (auto node = labels.extract(from)) {
    node.key() = node.mapped()->address = to;
    labels.insert(std::move(node));
  }
}

uint32_t SymbolTable::resolve(const Operand& operand, Scope scope) const {
  for (const Names* names : {&locals_[scope], &globals_}) {
    if (const auto found = names->find(operand.name); found != names->end()) {
      return found->second->address + static_cast<uint32_t>(operand.value);
    }
  }
  const auto defines = [&](const Names& names) { return names.contains(operand.name); };
  if (shared_ && std::ranges::count_if(locals_, defines) == 1) {
    return std::ranges::find_if(locals_, defines)->at(operand.name)->address +
           static_cast<uint32_t>(operand.value);
  }
  throw SourceError(operand.location, "undefined label " + in_quotes(operand.name),
                    hint_for_undefined(operand.name, scope));
}

std::optional<uint32_t> SymbolTable::defined_so_far(std::string_view name) const {
  const auto found = locals_.back().find(name);
  return found == locals_.back().end() ? std::nullopt : std::optional(found->second->address);
}

std::vector<Symbol> SymbolTable::symbols() const {
  std::vector<Symbol> list;
  list.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    list.push_back({std::string(entry.name), entry.address, entry.global, false, entry.in_data});
  }
  return list;
}

std::string SymbolTable::place(Location where) const {
  return fmt::format("{}:{}", sources_[where.file].name(), where.line);
}

SourceError SymbolTable::duplicate(const Token& name, const Entry& earlier) const {
  return {name.location, fmt::format("{} is already defined, at {}", in_quotes(name.text),
                                     place(earlier.location))};
}

std::string SymbolTable::hint_for_undefined(std::string_view name, Scope scope) const {
  for (const Names& names : locals_) {
    if (const auto found = names.find(name); found != names.end()) {
      return fmt::format("{} defines it; add .globl {} there",
                         sources_[found->second->location.file].name(), name);
    }
  }
  if (std::string hint = hint_for_register(name); !hint.empty()) return hint;
  constexpr size_t most_candidates = 5000;  // keeps a huge faulty program quick to refuse
  std::vector<std::string_view> visible;
  for (const Names* names : {&locals_[scope], &globals_}) {
    for (const auto& entry : *names) {
      if (visible.size() == most_candidates) break;
      visible.push_back(entry.first);
    }
  }
  return suggest(name, visible);
}

}  // namespace mipsoc
