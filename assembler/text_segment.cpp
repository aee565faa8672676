#include "assembler/text_segment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

constexpr const char* far_hint = "load its address with la, and use jr or jalr";

std::string too_far(const Operand& label) {
  return in_quotes(label.name) + " is too far for this instruction";
}

}  // namespace

void TextSegment::add(const Forms& forms, Tokens statement, const MacroCall* call,
                      uint32_t& counter) {
  Placed placed{{counter, 0, location_of(statement), {}}, nullptr, {}, symbols_.scope(), call};
  for (const MacroCall* use = call; use != nullptr; use = use->outer) {
    placed.statement.macro_call = use->location;
  }
  placed.operands.reserve(3);
  for (Tokens rest = statement.subspan(1); !rest.empty();) {
    placed.operands.push_back(take_operand(rest, diagnostics_));
  }
  placed.form = choose_form(forms, placed.operands, context_);
  if (placed.form == nullptr) throw explain_mismatch(forms, statement, placed.operands);
  if (!options_.pseudo_instructions && placed.form->machine == nullptr &&
      placed.form->when != Pseudo::When::basic) {
    throw SourceError(location_of(statement),
                      "pseudo-instructions and their operand forms are not allowed");
  }

  placed.statement.mnemonic = placed.form->mnemonic;
  placed.order = added_++;
  if (inline_stubs_.contains(placed.order)) {
    placed.inline_stub = counter + (context_.delay_slot ? 8 : 4);  // behind the jump over it
    place(make_stub(placed, "jump-over-stub", counter), counter);
  }
  place(std::move(placed), counter);
}

void TextSegment::add_data(uint32_t begin, uint32_t end, Location where) {
  const uint32_t first = (begin + 3) / 4, last = (end + 3) / 4;  // a word is its first byte's
  if (first == last) return;
  const Statement statement{4 * first, last - first, where, {}};
  check_room(statement);
  placed_.push_back({statement, nullptr, {}});
}

void TextSegment::place(Placed placed, uint32_t& counter) {
  placed.statement.address = counter;
  encode(placed);
  placed.statement.words = static_cast<uint32_t>(words_.size());
  check_room(placed.statement);
  counter = placed.statement.end();
  placed_.push_back(std::move(placed));
}

void TextSegment::check_room(const Statement& statement) const {
  const uint32_t last = statement.end() - 4;
  if (statement.address % 4 != 0) {
    throw LimitError(statement.location,
                     fmt::format("an instruction's address is a multiple of 4, and {:#010x} is not",
                                 statement.address));
  }
  if (map_.is_text(statement.address) && map_.is_text(last) &&
      statement.words <= map_.text.size / 4)
    return;
  throw LimitError(
      statement.location, fmt::format("no instruction can stand at {:#010x}", last),
      fmt::format("in this memory map .text is {:#010x} to {:#010x} ({} instructions) "
                  "and .ktext starts at {:#010x}",
                  map_.text.base, map_.text.last(), map_.text.size / 4, map_.kernel_text.base));
}

void TextSegment::finish(Program& program) {
  sort();
  resolve_labels();
  program.image.text_holds_data = !map_.shares_addresses() && names_data();
  if (options_.stubs) add_stubs();
  program.statements.reserve(placed_.size());
  for (const Placed& placed : placed_) {
    diagnostics_.attempt(placed.call, [&] { emit(placed, program); });
  }
  std::erase_if(program.image.data, [&](const auto& page) { return !map_.is_data(page.first); });
}

// Whether any instruction has a label of the data in the text. If none has, that is only code.
bool TextSegment::names_data() const {
  const auto is_data = [&](const Operand& operand) {
    const auto address = static_cast<uint32_t>(operand.value);
    const auto after = std::ranges::partition_point(
        placed_, [&](const Placed& placed) { return placed.statement.end() <= address; });
    return operand.has_label() && after != placed_.end() && after->form == nullptr &&
           after->statement.address <= address;
  };
  return std::ranges::any_of(placed_,
                             [](const Placed& placed) { return placed.form == nullptr; }) &&
         std::ranges::any_of(placed_, [&](const Placed& placed) {
           return std::ranges::any_of(placed.operands, is_data);
         });
}

void TextSegment::sort() {
  const auto by_address = [](const Placed& a, const Placed& b) {
    return a.statement.address < b.statement.address;
  };
  if (std::is_sorted(placed_.begin(), placed_.end(), by_address)) return;
  std::stable_sort(placed_.begin(), placed_.end(), by_address);
}

void TextSegment::resolve_labels() {
  for (Placed& placed : placed_) {
    for (Operand& operand : placed.operands) {
      if (!operand.has_label()) continue;
      diagnostics_.attempt(placed.call, [&] {
        operand.value = static_cast<int32_t>(symbols_.resolve(operand, placed.scope));
        if (placed.inline_stub) redirect(placed, *placed.inline_stub);
        placed.out_of_reach = !reaches(placed);
        if (placed.out_of_reach && !map_.is_text(static_cast<uint32_t>(operand.value))) {
          placed.out_of_reach = false;
          throw SourceError(operand.location,
                            in_quotes(operand.name) + " labels data, not an instruction",
                            "is a .text line missing?");
        }
      });
    }
  }
}

// A form that transfers control does so in its last word, to its last operand.
bool TextSegment::reaches(const Placed& placed) {
  if (placed.operands.back().kind != Operand::label) return true;
  encode(placed);
  const Instruction& row = *identify(words_.back());
  if (row.type != Type::branch && row.type != Type::jump) return true;
  return immediate(row, words_.back(), placed.statement.end() - 4) ==
         static_cast<uint32_t>(placed.operands.back().value);
}

// MARS lets a handler branch to user text, which no 16-bit offset can reach. As a linker would, we
// send it through a stub. Stubs go after their block of text, where they move no label, and a gap
// lets a program still run off its end. If that is too far as well, the stub goes inline.
void TextSegment::add_stubs() {
  std::vector<Placed> stubs;
  for (size_t first = 0, last = 0; first < placed_.size(); first = last) {
    uint32_t end = placed_[first].statement.address;
    for (; last < placed_.size() && placed_[last].statement.address <= end; ++last) {
      end = placed_[last].statement.end();
    }
    end += 4;
    const uint32_t next_block =
        last < placed_.size() ? placed_[last].statement.address : UINT32_MAX;
    for (Placed& branch : std::span(placed_).subspan(first, last - first)) {
      if (!branch.out_of_reach) continue;
      diagnostics_.attempt(branch.call, [&] {
        const Placed stub = make_stub(branch, "far-jump", end);
        const uint32_t stub_end = stub.statement.end();
        redirect(branch, end);
        if (!reaches(branch) || stub_end > next_block || !map_.is_text(stub_end - 4)) {
          inline_stubs_.insert(branch.order);
          const Operand& label = branch.operands.back();
          if (!diagnostics_.has_errors())
            throw SourceError(label.location, too_far(label), far_hint);
          return;
        }
        stubs.push_back(stub);
        end = stub_end;
      });
    }
  }
  placed_.insert(placed_.end(), stubs.begin(), stubs.end());
  sort();
}

TextSegment::Placed TextSegment::make_stub(const Placed& branch, std::string_view form,
                                           uint32_t address) {
  Placed stub = branch;
  stub.statement.address = address;
  stub.inline_stub.reset();
  stub.operands = {branch.operands.back()};
  stub.form = choose_form(*forms_of(form), stub.operands, context_);
  encode(stub);
  stub.statement.words = static_cast<uint32_t>(words_.size());
  return stub;
}

void TextSegment::redirect(Placed& branch, uint32_t stub) {
  Operand& label = branch.operands.back();
  label.value = static_cast<int32_t>(stub);
  diagnostics_.warning(label.location,
                       too_far(label) + ", so it goes through a stub that changes $at", far_hint);
}

void TextSegment::encode(const Placed& placed) {
  words_.clear();
  expand(*placed.form, placed.operands, context_, placed.statement.address, words_);
}

void TextSegment::emit(const Placed& placed, Program& program) {
  const Statement& statement = placed.statement;
  std::vector<TextBlock>& text = program.image.text;
  if (!text.empty() && statement.address < text.back().end()) {
    const Location other = program.statements.back().location;
    throw SourceError(
        statement.location,
        fmt::format("{:#010x} already holds the instruction of {}", statement.address,
                    other.file == statement.location.file ? fmt::format("line {}", other.line)
                                                          : symbols_.place(other)));
  }
  if (placed.form != nullptr) {
    encode(placed);
  } else if (map_.shares_addresses()) {
    words_.assign(statement.words, 0);  // padding: what the data has there is another memory's
  } else {
    words_.clear();
    for (uint32_t at = statement.address; at != statement.end(); at += 4)
      std::memcpy(&words_.emplace_back(), &program.image.data[at - at % page_size][at % page_size],
                  4);
  }
  if (text.empty() || statement.address > text.back().end())
    text.push_back({statement.address, {}});
  text.back().words.insert(text.back().words.end(), words_.begin(), words_.end());
  program.statements.push_back(statement);

  // Only the bit field of ext and ins is a fourth operand that is a constant.
  if (placed.form != nullptr && placed.form->machine != nullptr && placed.operands.size() == 4 &&
      placed.operands[3].kind == Operand::constant &&
      placed.operands[2].value + placed.operands[3].value > 32) {
    diagnostics_.error({placed.operands[3].location, "the field goes past bit 31"});
  }
  const bool odd_float =
      std::any_of(placed.operands.begin(), placed.operands.end(),
                  [](const Operand& o) { return o.kind == Operand::floating && o.value % 2 != 0; });
  if (odd_float && has_odd_pair(*identify(words_.back()), words_.back())) {
    diagnostics_.warning(statement.location,
                         "a double needs an even register, so this will fault if it runs");
  }
}

}  // namespace mipsoc
