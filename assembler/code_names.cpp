#include "assembler/code_names.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace mipsoc {
namespace {

// The C library has several names for one function: printf, __printf and _IO_printf.
auto obscurity(const Symbol& symbol) {
  return std::tuple(!symbol.function, symbol.name.find_first_not_of('_'), symbol.name.size());
}

std::string without_brackets(std::string_view text) {
  std::string kept;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    size_t sign = 0;  // of an operator, which is no bracket
    if (text.substr(0, at).ends_with("operator")) {
      const std::string_view rest = text.substr(at);
      const bool pair = rest.starts_with("()") || rest.starts_with("[]");
      sign = pair ? 2 : std::min(rest.find_first_not_of("<>=-"), rest.size());
    }
    if (sign != 0) {
      if (depth == 0) kept += text.substr(at, sign);
      at += sign - 1;
    } else if (std::string_view("<([").find(text[at]) != std::string_view::npos) {
      ++depth;
    } else if (std::string_view(">)]").find(text[at]) != std::string_view::npos) {
      --depth;
    } else if (depth == 0) {
      kept += text[at];
    }
  }
  return kept;
}

}  // namespace

std::string plain_name(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> full(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!full) return symbol;
  std::string name = without_brackets(full.get());
  for (size_t at = 0; (at = name.find(" const")) != std::string::npos;) name.erase(at, 6);
  name.erase(name.find_last_not_of(" &") + 1);
  name.erase(0, name.rfind(' ', name.find("operator ")) + 1);  // the type of its result
  name.erase(0, name.find_first_not_of(':'));                  // an anonymous namespace
  return name.empty() ? symbol : name;
}

CodeNames::CodeNames(const Program& program) : program_(program) {
  for (const Symbol& symbol : program.symbols) {
    if (symbol.in_data && program.image.word_at(symbol.address)) continue;  // the other memory's
    const Symbol*& known = symbols_.try_emplace(symbol.address, &symbol).first->second;
    if (program.compiled() && obscurity(symbol) < obscurity(*known)) known = &symbol;
  }
}

std::optional<std::string> CodeNames::at(uint32_t address) const {
  const auto found = symbols_.find(address);
  if (found == symbols_.end()) return std::nullopt;
  return program_.compiled() ? plain_name(found->second->name) : found->second->name;
}

std::string CodeNames::place(uint32_t address) const {
  const auto after = symbols_.upper_bound(address);
  if (!program_.compiled() || after == symbols_.begin() || !program_.image.word_at(address))
    return fmt::format("{:#010x}", address);
  const auto& [start, symbol] = *std::prev(after);
  const std::string name = plain_name(symbol->name);
  return start == address ? name : fmt::format("{}+{:#x}", name, address - start);
}

}  // namespace mipsoc
