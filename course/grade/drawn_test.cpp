#include "course/grade/drawn_test.h"

#include <fmt/format.h>

#include <random>
#include <span>

namespace mipsoc {
namespace {

// Names, comments and layout play no part. The standard fixes both of these algorithms.
std::mt19937_64 generator_for(const Image& image, size_t number) {
  std::vector<uint32_t> words = {static_cast<uint32_t>(number)};
  for (const TextBlock& block : image.text)
    words.insert(words.end(), block.words.begin(), block.words.end());
  for (const auto& [address, page] : image.data)
    words.insert(words.end(), page.begin(), page.end());
  std::seed_seq seed(words.begin(), words.end());
  return std::mt19937_64(seed);
}

// By the test's name, so that a spec with only some of the tests draws as the whole one does.
std::mt19937_64 generator_for(const TestSpec& test, std::string_view student) {
  const std::string text = fmt::format("{}\n{}\n{}", test.settings.soc.seed, test.name, student);
  const std::vector<uint8_t> bytes(text.begin(), text.end());
  std::seed_seq seed(bytes.begin(), bytes.end());
  return std::mt19937_64(seed);
}

}  // namespace

TestSpec with_matches(TestSpec test) {
  const Reference& reference = test.reference;
  test.memory.insert(test.memory.end(), reference.matched.begin(), reference.matched.end());
  for (const Reg r : reference.matched_registers) test.registers.push_back({r, 0});
  if (!test.expects_values()) test.output = "";
  return test;
}

TestSpec drawn_test(const TestSpec& test, size_t number, const Program& program,
                    std::string_view student) {
  const Reference& reference = test.reference;
  std::mt19937_64 generator =
      reference.by_student ? generator_for(test, student) : generator_for(program.image, number);
  const auto draw = [&](const DrawRange& range) {
    return range.low +
           static_cast<int64_t>(generator() % static_cast<uint64_t>(range.high - range.low + 1));
  };

  TestSpec drawn = test;
  drawn.frame.reset();
  if (!reference.input.empty()) drawn.settings.soc.input.clear();
  for (const DrawRange& range : reference.input)
    drawn.settings.soc.input += std::to_string(draw(range)) + '\n';
  for (const auto& [place, range] : reference.memory) {
    for (uint32_t& word : drawn.given_memory.emplace_back(place).words)
      word = static_cast<uint32_t>(draw(range));
  }
  for (const auto& [r, range] : reference.registers)
    drawn.settings.soc.registers.push_back({r, static_cast<uint32_t>(draw(range))});
  if (reference.by_student) drawn.settings.soc.seed = static_cast<uint64_t>(draw({0, INT32_MAX}));
  return with_matches(std::move(drawn));
}

bool has_fixed_run(const TestSpec& test) {
  const Reference& reference = test.reference;
  const SocOptions& given = test.settings.soc;
  const bool lacks_data = (!reference.input.empty() && given.input.empty()) ||
                          (!reference.registers.empty() && given.registers.empty());
  return test.expects_values() || !(reference.by_student || lacks_data);
}

std::string on_drawn_data(const TestSpec& drawn) {
  const Reference& reference = drawn.reference;
  std::vector<std::string> parts;
  if (!reference.input.empty()) {
    std::string& input = parts.emplace_back("the input " + drawn.settings.soc.input);
    input.pop_back();
    std::ranges::replace(input, '\n', ' ');
  }
  for (const auto& [r, value] :
       std::span(drawn.settings.soc.registers).last(reference.registers.size()))
    parts.push_back(fmt::format("{} = {}", register_name(r), static_cast<int32_t>(value)));
  return parts.empty() ? " on other data" : fmt::format(" with {}", fmt::join(parts, ", "));
}

}  // namespace mipsoc
