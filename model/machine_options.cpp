#include "model/machine_options.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <stdexcept>

namespace mipsoc {
namespace {

using Words = std::vector<std::string_view>;

bool same_word(std::string_view a, std::string_view b) {
  return strcasecmp(std::string(a).c_str(), std::string(b).c_str()) == 0;
}

// Removes "4096", "4K" or "1M" and its colon from the front of `text`. 0 if there is none.
uint64_t take_size(std::string_view& text) {
  uint32_t value = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  const std::string_view suffix = text.substr(0, text.find(':'));
  text.remove_prefix(std::min(text.size(), suffix.size() + 1));
  if (suffix.empty()) return value;
  if (same_word(suffix, "K") || same_word(suffix, "KiB")) return uint64_t{value} << 10;
  return same_word(suffix, "M") || same_word(suffix, "MiB") ? uint64_t{value} << 20 : 0;
}

CacheGeometry parse_cache(std::string_view text) {
  if (same_word(text, "off")) return {};
  const uint64_t size = take_size(text), ways = take_size(text), block = take_size(text);
  if (size == 0 || ways == 0 || block == 0 || !text.empty()) {
    throw std::invalid_argument("it takes SIZE:WAYS:BLOCK in bytes, such as 4K:2:16, or off");
  }
  if (size > 16 << 20) throw std::invalid_argument("a cache holds at most 16M");
  if (!std::has_single_bit(block) || block < 4 || block > 64 << 10) {
    throw std::invalid_argument("the block size is a power of two from 4 to 64K");
  }
  if (ways > size || size % (ways * block) != 0 || !std::has_single_bit(size / (ways * block))) {
    throw std::invalid_argument("the number of sets, SIZE / (WAYS * BLOCK), is a power of two");
  }
  return {static_cast<uint32_t>(size), static_cast<uint32_t>(ways), static_cast<uint32_t>(block)};
}

std::string cache_text(const CacheGeometry& cache) {
  if (!cache.present()) return "off";
  const bool whole_k = cache.size % 1024 == 0;
  return fmt::format("{}{}:{}:{}", whole_k ? cache.size / 1024 : cache.size, whole_k ? "K" : "",
                     cache.ways, cache.block);
}

// `words` are in the order of the field's values.
template <class T>
MachineOption choice(std::string_view name, T MachineConfig::* field, const Words& words,
                     std::string_view help) {
  return {name,
          help,
          words,
          "",
          [=](MachineConfig& config, std::string_view text) {
            config.*field = static_cast<T>(parse_choice(text, words));
          },
          [=](const MachineConfig& config) {
            return std::string(words.at(static_cast<size_t>(config.*field)));
          }};
}

MachineOption number(std::string_view name, uint32_t MachineConfig::* field, uint32_t min,
                     uint32_t max, std::string_view help) {
  return {name,
          help,
          {},
          "N",
          [=](MachineConfig& config, std::string_view text) {
            config.*field = static_cast<uint32_t>(parse_number(text, min, max));
          },
          [=](const MachineConfig& config) { return std::to_string(config.*field); }};
}

MachineOption cache(std::string_view name, CacheGeometry MachineConfig::* field,
                    std::string_view help) {
  return {name,
          help,
          {},
          "SIZE:WAYS:BLOCK|off",
          [=](MachineConfig& config, std::string_view text) { config.*field = parse_cache(text); },
          [=](const MachineConfig& config) { return cache_text(config.*field); }};
}

MachineOption writeback_penalty(uint32_t max) {
  return {"writeback-penalty",
          "cycles to write a dirty block to memory",
          {},
          "N|same",
          [=](MachineConfig& config, std::string_view text) {
            if (same_word(text, "same")) return config.writeback_penalty.reset();
            try {
              config.writeback_penalty = static_cast<uint32_t>(parse_number(text, 0, max));
            } catch (const std::invalid_argument& error) {
              throw std::invalid_argument(fmt::format("{}, or same", error.what()));
            }
          },
          [](const MachineConfig& config) {
            return config.writeback_penalty ? std::to_string(*config.writeback_penalty) : "same";
          }};
}

std::vector<MachineOption> make_options() {
  using M = MachineConfig;
  const Words on_off = {"off", "on"};
  constexpr uint32_t longest = 65535;
  return {
      choice("forwarding", &M::forwarding, on_off, "forward results to later instructions"),
      choice("interlocks", &M::interlocks, on_off,
             "stall on a data hazard; off reads stale values"),
      choice("regfile", &M::regfile, {"split", "plain"}, "split writes before it reads in a cycle"),
      choice("load-store-bypass", &M::load_store_bypass, on_off,
             "forward a load to a store's data"),
      choice("branch-stage", &M::branch_stage, {"id", "ex", "mem"}, "where a branch is resolved"),
      choice("branch-bypass", &M::branch_bypass, {"latch", "alu"},
             "where a branch in ID gets forwarded operands"),
      choice("predictor", &M::predictor,
             {"stall", "not-taken", "taken", "btfn", "1bit", "2bit", "correlating", "gshare",
              "tournament"},
             "how branches are guessed"),
      number("predictor-entries", &M::predictor_entries, 1, 65536,
             "rows in each table of counters"),
      number("predictor-init", &M::predictor_init, 0, 3, "their starting value"),
      number("history-bits", &M::history_bits, 1, 16, "branch outcomes that a predictor remembers"),
      number("btb-entries", &M::btb_entries, 0, 65536, "size of the branch target buffer"),
      number("return-stack", &M::return_stack, 0, 64, "size of the stack that guesses jr $ra"),
      choice("delay-slot", &M::delay_slot, on_off, "always run the instruction behind a branch"),
      choice("units", &M::units, {"blocking", "overlapped"},
             "whether instructions go past a long operation"),
      choice("result-port", &M::result_port, {"shared", "own"},
             "whether overlapped results share MEM and WB"),
      number("mul-latency", &M::mul_latency, 1, longest, "EX cycles of a multiply"),
      number("div-latency", &M::div_latency, 1, longest, "EX cycles of a divide"),
      number("fadd-latency", &M::fadd_latency, 1, longest, "EX cycles of an FP add or conversion"),
      number("fmul-latency", &M::fmul_latency, 1, longest, "EX cycles of an FP multiply"),
      number("fdiv-latency", &M::fdiv_latency, 1, longest, "EX cycles of an FP divide or root"),
      number("memory-ports", &M::memory_ports, 1, 2, "with 1, a load or store holds up fetch"),
      cache("icache", &M::icache, "the instruction cache, in bytes"),
      cache("dcache", &M::dcache, "the data cache, in bytes"),
      cache("l2", &M::l2, "a second level behind both, in bytes"),
      choice("replacement", &M::replacement, {"lru", "fifo", "random"}, "which block is evicted"),
      choice("write-policy", &M::write_policy, {"back", "through"}, "when a store reaches memory"),
      choice("write-allocate", &M::write_allocate, on_off, "fetch the block on a write miss"),
      number("miss-penalty", &M::miss_penalty, 0, longest, "cycles to move a block"),
      number("word-penalty", &M::word_penalty, 0, longest, "more cycles for each word of it"),
      number("write-penalty", &M::write_penalty, 0, longest,
             "cycles of a store that goes to memory"),
      number("l2-penalty", &M::l2_penalty, 0, longest, "cycles of an access to the second level"),
      writeback_penalty(longest),
  };
}

}  // namespace

const std::vector<MachineOption>& machine_options() {
  static const std::vector<MachineOption> options = make_options();
  return options;
}

void validate(const MachineConfig& config) {
  if (config.predictor == Predictor::one_bit && config.predictor_init > 1) {
    throw std::invalid_argument("with predictor 1bit, predictor-init is 0 or 1");
  }
  const uint64_t counters = uint64_t{config.predictor_entries} << config.history_bits;
  if (config.predictor == Predictor::correlating && counters > 65536) {
    throw std::invalid_argument(
        fmt::format("predictor correlating has at most 65536 counters, and predictor-entries {} "
                    "with history-bits {} makes {}",
                    config.predictor_entries, config.history_bits, counters));
  }
  const uint32_t largest_block = std::max(config.icache.block, config.dcache.block);
  if (config.l2.present() && config.l2.block < largest_block) {
    throw std::invalid_argument(
        fmt::format("the block of l2 is {} bytes, and must be at least the first level's {}",
                    config.l2.block, largest_block));
  }
}

std::string to_flags(const MachineConfig& config) {
  std::string flags;
  for (const MachineOption& option : machine_options()) {
    if (option.get(config) == option.get({})) continue;
    flags += fmt::format("{}--{} {}", flags.empty() ? "" : " ", option.name, option.get(config));
  }
  return flags;
}

uint64_t parse_number(std::string_view text, uint64_t min, uint64_t max) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  uint64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] =
      std::from_chars(text.data() + (hex ? 2 : 0), last, value, hex ? 16 : 10);
  if (error != std::errc() || end != last || value < min || value > max) {
    throw std::invalid_argument(fmt::format("it takes a whole number from {} to {}", min, max));
  }
  return value;
}

size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  for (size_t i = 0; i < choices.size(); ++i) {
    if (same_word(text, choices[i])) return i;
  }
  throw std::invalid_argument(fmt::format("it takes one of {}", fmt::join(choices, ", ")));
}

}  // namespace mipsoc
