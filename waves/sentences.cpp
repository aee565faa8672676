#include "waves/sentences.h"

#include <fmt/format.h>

#include "support/text.h"

namespace mipsoc {
namespace {

// The words of a pseudo-instruction share a line, so there the line alone would say nothing.
std::string other_place(const Listing& listing, uint32_t other, uint32_t self) {
  if (other == self || listing.place(other) != listing.place(self)) return listing.place(other);
  return fmt::format("its own {}", listing[other].decoded.row().name);
}

// "line 3 and line 4"
std::string culprits_of(const Holdup& holdup, const Listing& listing) {
  std::string text;
  for (size_t n = 0; n < holdup.culprits.size(); ++n) {
    if (n > 0) text += n + 1 == holdup.culprits.size() ? " and " : ", ";
    text += other_place(listing, holdup.culprits[n], holdup.number);
  }
  return text;
}

std::string cycles_so_far(const Holdup& holdup) {
  return counted(holdup.cycles, "cycle") + (holdup.goes_on ? " so far" : "");
}

std::string data_sentence(const Holdup& holdup, const Listing& listing,
                          const MachineConfig& machine) {
  const std::string writer = culprits_of(holdup, listing);
  const std::string name = listing.register_text(holdup.number, holdup.reg);
  const std::string wait = counted(holdup.goes_on ? holdup.wait : holdup.cycles, "cycle");
  if (holdup.hazard == Hazard::waw && holdup.ignored) {
    return fmt::format("does not wait for {} to write {} first, as interlocks are off", writer,
                       name);
  }
  if (holdup.hazard == Hazard::waw) {
    return fmt::format("waits {}, as {} must write {} first (WAW)", wait, writer, name);
  }
  if (holdup.ignored) {
    return fmt::format("reads {} before {} has it ready, as interlocks are off", name, writer);
  }
  const bool early = listing[holdup.number].decoded.transfers() &&
                     machine.branch_stage == BranchStage::id &&
                     machine.branch_bypass == BranchBypass::latch;
  return fmt::format("waits {} for {}, {} by {}{}", wait, name,
                     listing[holdup.culprits.at(0)].decoded.loads ? "loaded" : "computed", writer,
                     !machine.forwarding ? ", as forwarding is off"
                     : early             ? ", as it needs the value in ID"
                                         : "");
}

std::string structural_sentence(const Holdup& holdup, const Listing& listing) {
  const Decoded& waiter = listing[holdup.number].decoded;
  const std::string cycles = cycles_so_far(holdup), culprits = culprits_of(holdup, listing);
  switch (holdup.hazard) {
    case Hazard::divider:
      return fmt::format("waits {} for the divider, which {} is using", cycles, culprits);
    case Hazard::port:
      return fmt::format("waits {} for the write port: it would reach MEM and WB together with {}",
                         cycles, culprits);
    case Hazard::fetch:
      return fmt::format("waits {} for the one memory port, which is taken by {}", cycles,
                         culprits);
    case Hazard::drain:
      if (waiter.type == Type::system) {
        return fmt::format("({}) waits {} for {} to finish", waiter.row().name, cycles, culprits);
      }
      return fmt::format("({}) is the last to finish, and the end of the run waits {} for it",
                         waiter.row().name, cycles);
    default:
      return fmt::format("({}) keeps EX busy, so all behind it wait {}", waiter.row().name, cycles);
  }
}

std::string control_reason(const Holdup& holdup, const Decoded& decoded,
                           const MachineConfig& machine) {
  const std::string_view stage = stage_names[stage_id + static_cast<size_t>(machine.branch_stage)];
  if (decoded.type == Type::jump) return "jumps, and its target is known in ID";
  if (decoded.type == Type::jump_register) {
    return fmt::format(
        "{}, and its target is known in {}",
        holdup.resolution.mispredicted ? "does not return where the return stack says" : "jumps",
        stage);
  }
  if (!holdup.resolution.mispredicted) {
    return fmt::format("is a branch, and fetch waits until {} has decided it", stage);
  }
  return holdup.resolution.taken ? "is taken, but was predicted not taken"
                                 : "is not taken, but was predicted taken";
}

std::string trap_reason(const Holdup& holdup, const Decoded& decoded) {
  switch (holdup.exception) {
    case Exception::none: return fmt::format("({}) drains the pipeline", decoded.row().name);
    case Exception::interrupt: return "is interrupted";
    case Exception::load_address: return "loads from a bad address and raises an exception";
    case Exception::store_address: return "stores to a bad address and raises an exception";
    case Exception::overflow: return "overflows and raises an exception";
    default: return fmt::format("raises exception {}", static_cast<int>(holdup.exception));
  }
}

// ": 1 cycle lost, line 6 flushed"
std::string cost(const Holdup& holdup, const Listing& listing) {
  std::string text;
  if (holdup.cycles != 0)
    text = fmt::format(": {} lost{}", counted(holdup.cycles, "cycle"),
                       holdup.goes_on ? " so far" : "");
  if (holdup.flushed.empty()) {
    return text.empty() && holdup.resolution.mispredicted ? ": its delay slot hides the cost"
                                                          : text;
  }
  return fmt::format("{}{} {} flushed", text, text.empty() ? ":" : ",",
                     holdup.flushed.size() == 1
                         ? other_place(listing, holdup.flushed[0], holdup.number)
                         : counted(holdup.flushed.size(), "instruction"));
}

std::string cache_sentence(const Holdup& holdup) {
  const CacheAccess& access = holdup.access;
  const std::string_view cache = holdup.cause == Stall::icache ? "instruction" : "data";
  std::string text = fmt::format("waits for the {} cache at {:#010x}", cache, access.address);
  if (access.event == CacheEvent::hit) {
    text = fmt::format("writes through the data cache at {:#010x}", access.address);
  } else if (access.missed()) {
    text = fmt::format("misses the {} cache at {:#010x}", cache, access.address);
  }
  if (access.event == CacheEvent::miss_and_writeback) text += " and evicts a dirty block";
  if (access.l2_misses != 0) {
    text += ", and misses the L2";
  } else if (access.l2_hits != 0) {
    text += ", and hits the L2";
  }
  return text + ": the pipeline freezes for " + cycles_so_far(holdup);
}

std::string predicate(const Holdup& holdup, const Listing& listing, const MachineConfig& machine) {
  const Decoded& decoded = listing[holdup.number].decoded;
  switch (holdup.cause) {
    case Stall::data: return data_sentence(holdup, listing, machine);
    case Stall::control: return control_reason(holdup, decoded, machine) + cost(holdup, listing);
    case Stall::trap: return trap_reason(holdup, decoded) + cost(holdup, listing);
    case Stall::structural: return structural_sentence(holdup, listing);
    default: return cache_sentence(holdup);
  }
}

}  // namespace

std::string explain(const Holdup& holdup, const Listing& listing, const MachineConfig& machine) {
  return listing.place(holdup.number) + " " + predicate(holdup, listing, machine);
}

std::string explain(const ForwardedValue& forwarding, const Listing& listing) {
  const uint32_t reader = listing.number_at(forwarding.reader.pc);
  const Reg reg = listing[reader].decoded.sources[forwarding.operand].low;
  return fmt::format("{} gets {} from {}, forwarded from {} to {}", listing.place(reader),
                     listing.register_text(reader, reg),
                     other_place(listing, listing.number_at(forwarding.writer.pc), reader),
                     forwarding.source(), forwarding.reader.place.name());
}

}  // namespace mipsoc
