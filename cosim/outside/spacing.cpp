#include "cosim/outside/spacing.h"

#include <map>

#include "cosim/outside/sketch.h"
#include "cosim/outside/slips.h"

namespace mipsoc {
namespace {

// Where the nops go, and how many bytes they are.
struct Spacing {
  uint32_t at = 0, size = 0;

  uint32_t moved(uint32_t pc) const { return pc >= at ? pc + size : pc; }

  // A branch to the line behind the nops runs them too.
  uint32_t moved_target(uint32_t pc) const { return pc == at ? pc : moved(pc); }
};

// A constant that looks like half of where a jr goes is moved too. The model's run shows if all is
// well.
Program with_nops(const ModelRun& reference, Spacing spacing) {
  std::map<uint16_t, uint32_t> targets;
  const size_t behind = reference.options.machine.delay_slot ? 2 : 1;
  for (size_t step = 0; step + behind < reference.steps.size(); ++step) {
    const uint32_t target = reference.instruction(step + behind).pc;
    if (reference.instruction(step).type == Type::jump_register)
      targets[static_cast<uint16_t>(target)] = target;
  }
  Program program{reference.program.image, {}, {}, {}};
  TextBlock& block = program.image.text.front();
  for (uint32_t pc = block.base; uint32_t& word : block.words) {
    const Decoded instruction = decode_word(word, pc);
    SketchLine line{word};
    const auto target = targets.find(static_cast<uint16_t>(word));
    if (instruction.type == Type::branch) {
      line.set(Field::near,
               (spacing.moved_target(instruction.immediate) - spacing.moved(pc) - 4) / 4);
    } else if (instruction.type == Type::jump) {
      line.set(Field::far, spacing.moved_target(instruction.immediate) / 4);
    } else if (target != targets.end() && target->second != program.image.map.text.base &&
               (instruction.row().syntax[2] == Field::simm ||
                instruction.row().syntax[2] == Field::uimm)) {
      line.set(Field::uimm, spacing.moved_target(target->second));
    }
    word = line.word;
    pc += 4;
  }
  block.words.insert(block.words.begin() + (spacing.at - block.base) / 4, spacing.size / 4, 0);
  return program;
}

// Whether the spaced program goes the same way, as far as `last`.
bool goes_the_same_way(const ModelRun& original, const ModelRun& spaced, Spacing spacing,
                       size_t last) {
  size_t step = 0;
  for (const Retired& retired : spaced.steps) {
    const uint32_t pc = retired.instruction->pc;
    if (pc - spacing.at < spacing.size) continue;
    if (pc != spacing.moved(original.instruction(step).pc)) return false;
    if (step++ == last) return !spaced.ending || spaced.ending->reason != Ending::Reason::fault;
  }
  return false;
}

}  // namespace

size_t spaced_step(const ModelRun& reference, size_t step) {
  const bool in_slot = reference.options.machine.delay_slot && step > 0 &&
                       reference.instruction(step - 1).transfers();
  return in_slot ? step - 1 : step;
}

std::optional<bool> nops_cure(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong,
                              size_t step) {
  const ModelRun& reference = *run.reference;
  const Image& image = reference.program.image;
  const Decoded& instruction = reference.instruction(step);
  const bool meets_divider = instruction.sources[0].low >= reg::lo ||
                             instruction.is_destination(reg::lo) ||
                             instruction.is_destination(reg::hi);
  const Spacing spacing{reference.instruction(spaced_step(reference, step)).pc,
                        meets_divider ? 4U * 40 : 4U * 4};
  const uint32_t end = image.text[0].end() + spacing.size;
  if (spacing.at >= image.text[0].end() || !image.map.text.contains(end) ||
      (image.text.size() > 1 && end >= image.text[1].base))
    return std::nullopt;

  auto spaced =
      std::make_unique<ModelRun>(with_nops(reference, spacing), reference.options, reference.shown);
  if (!goes_the_same_way(reference, *spaced, spacing, step_of(wrong, reference)))
    return std::nullopt;
  const std::optional<CoreRun> again = core.try_variation(std::move(spaced), run);
  if (!again) return std::nullopt;
  const std::optional<WrongWrite> next = again->comparison.first_difference();
  if (next && next->position < wrong.position) return std::nullopt;
  return !next || next->position > wrong.position;
}

}  // namespace mipsoc
