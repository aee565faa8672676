#include "assembler/data_segment.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "assembler/literals.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

uint32_t count_after(Tokens statement, int32_t min, int32_t max, Diagnostics& diagnostics) {
  if (statement.size() < 2) {
    throw SourceError(statement[0].location,
                      in_quotes(statement[0].text) + " needs a number after it");
  }
  const int32_t count = integer_value(statement[1], diagnostics);
  if (count < min || count > max) {
    throw SourceError(statement[1].location,
                      fmt::format("{} is out of range: {} to {}", count, min, max));
  }
  return static_cast<uint32_t>(count);
}

}  // namespace

const DataSegment::Element* DataSegment::element_of(std::string_view directive) {
  static constexpr auto elements = std::to_array<Element>({
      {".byte", Element::integer, 1},
      {".half", Element::integer, 2},
      {".word", Element::integer, 4},
      {".float", Element::real, 4},
      {".double", Element::real, 8},
      {".ascii", Element::string, 0},
      {".asciiz", Element::string, 1},
  });
  for (const Element& element : elements) {
    if (element.directive == directive) return &element;
  }
  return nullptr;
}

bool DataSegment::handles(std::string_view directive) {
  return element_of(directive) != nullptr || directive == ".space" || directive == ".align";
}

void DataSegment::begin_file() { element_ = element_of(".word"); }

void DataSegment::enter(uint32_t& counter, bool is_text) {
  in_text_ = is_text;
  counter_ = &counter;
  auto_align_ = true;
}

void DataSegment::run_directive(Tokens statement, const MacroCall* call) {
  if (const Element* element = element_of(to_lower(statement[0].text))) {
    element_ = element;
    return continue_values(statement.subspan(1), call);
  }
  const bool is_space = statement[0].is_word(".space");
  const uint32_t n = count_after(statement, 0, is_space ? INT32_MAX : 30, diagnostics_);
  if (statement.size() > 2) throw unexpected(statement[2], "the end of the line");
  if (is_space) {
    *counter_ += n;
  } else if (n == 0) {
    auto_align_ = false;
  } else {
    align(1U << n);
  }
}

void DataSegment::continue_values(Tokens values, const MacroCall* call) {
  if (element_->type != Element::string) {
    while (!values.empty()) store_number(values, call);
    return;
  }
  for (const Token& token : values) {
    const std::string bytes = string_value(token, diagnostics_) + std::string(element_->size, '\0');
    for (const char c : bytes) fill((*counter_)++, static_cast<uint8_t>(c), 1, 1, token.location);
  }
}

// VALUE, or VALUE:COUNT.
void DataSegment::store_number(Tokens& values, const MacroCall* call) {
  const Token& first = values[0];
  const uint32_t size = element_->size;
  Operand operand;
  uint64_t bits = 0;
  if (element_->type == Element::real) {
    bits = real_bits(values);
  } else {
    if (first.is(Kind::string)) {
      throw SourceError(first.location, fmt::format("{} takes no string", element_->directive),
                        "use .asciiz");
    }
    operand = take_operand(values, diagnostics_);
    if (operand.kind != Operand::constant && !operand.has_label()) {
      throw unexpected(first, "an integer or a label");
    }
    bits = static_cast<uint64_t>(operand.value);
    const int64_t limit = int64_t{1} << (8 * size);
    if (operand.value < -limit / 2 || operand.value >= limit) {
      diagnostics_.mars_warning(first.location,
                                fmt::format("{} does not fit in a {}; its low {} bits are kept",
                                            operand.value, element_->directive, 8 * size));
    } else if (warn_of_unsigned_ && operand.value >= limit / 2) {
      diagnostics_.mars_warning(first.location, fmt::format("{} is too large for a signed {}",
                                                            operand.value, element_->directive));
    }
  }

  uint32_t count = 1;
  if (!values.empty() && values[0].is(Kind::colon)) {
    count = count_after(values, 1, INT32_MAX, diagnostics_);
    values = values.subspan(2);
  }
  if (auto_align_) align(size);
  fill(*counter_, bits, size, count, first.location);
  if (operand.has_label()) {
    label_uses_.push_back({*counter_, size, count, operand, symbols_.scope(), call});
  }
  *counter_ += size * count;
}

uint64_t DataSegment::real_bits(Tokens& values) {
  const bool has_sign = values[0].is(Kind::sign) && values.size() > 1 && values[1].glued;
  const Token& number = values[has_sign ? 1 : 0];  // only -Infinity has its sign apart
  const double value = real_value(number, diagnostics_) * (values[0].text == "-" ? -1 : 1);
  values = values.subspan(has_sign ? 2 : 1);

  const bool single = element_->size == 4;
  const double stored = single ? static_cast<double>(static_cast<float>(value)) : value;
  if (std::isinf(stored) && number.is(Kind::number)) {
    throw SourceError(number.location, fmt::format("{} is too large for a {}",
                                                   in_quotes(number.text), element_->directive));
  }
  return single ? std::bit_cast<uint32_t>(static_cast<float>(value))
                : std::bit_cast<uint64_t>(value);
}

void DataSegment::align(uint32_t boundary) {
  // Signed, as in MARS: padding in the default map's .kdata skips one unit more than it needs.
  const bool exact = in_text_ || image_.map.data.contains(*counter_);
  const int32_t start = static_cast<int32_t>(exact ? *counter_ & INT32_MAX : *counter_);
  const int32_t remainder = start % static_cast<int32_t>(boundary);
  if (remainder == 0) return;
  const uint32_t aligned = *counter_ + boundary - static_cast<uint32_t>(remainder);
  symbols_.move_labels(std::exchange(*counter_, aligned), aligned, !in_text_);
}

void DataSegment::fill(uint32_t address, uint64_t value, uint32_t size, uint32_t count,
                       Location where) {
  constexpr uint64_t most_bytes = 64 << 20;  // moving the counter back can store without end
  bytes_stored_ += uint64_t{size} * count;
  uint8_t* page = nullptr;
  for (uint64_t i = 0; i < uint64_t{size} * count; ++i, ++address) {
    if (!image_.map.is_data(address) && !(in_text_ && image_.map.is_text(address))) {
      throw LimitError(where, fmt::format("there is no data memory at {:#010x}", address),
                       fmt::format("in this memory map .data is {:#010x} to {:#010x}",
                                   image_.map.data.base, image_.map.data.last()));
    }
    if (page == nullptr || address % page_size == 0) {
      page = image_.data[address - address % page_size].data();
    }
    page[address % page_size] = static_cast<uint8_t>(value >> (8 * (i & (size - 1))));
  }
  if (bytes_stored_ > most_bytes) {
    throw LimitError(where,
                     fmt::format("the program stores over {} MiB of data", most_bytes >> 20));
  }
}

void DataSegment::finish() {
  in_text_ = true;  // each place has been checked
  for (const LabelUse& use : label_uses_) {
    diagnostics_.attempt(use.call, [&] {
      fill(use.address, symbols_.resolve(use.operand, use.scope), use.size, use.count,
           use.operand.location);
    });
  }
}

}  // namespace mipsoc
