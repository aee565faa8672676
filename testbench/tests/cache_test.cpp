// The caches by themselves. Every expected value is worked by hand from docs/timing.md.
#include <gtest/gtest.h>

#include "model/memory/hierarchy.h"

namespace mipsoc {
namespace {

using Cycles = std::vector<uint64_t>;

// `accesses` is like "A B c": a letter is a block of 16 bytes, read if it is a capital, and else
// written.
Cycles cycles_of(Hierarchy& caches, std::string_view accesses) {
  Cycles cycles;
  for (const char letter : accesses) {
    if (letter == ' ') continue;
    const bool write = letter >= 'a';
    CacheAccess seen;
    cycles.push_back(caches
                         .access(caches.dcache,
                                 16 * static_cast<uint32_t>(letter - (write ? 'a' : 'A')), write,
                                 seen)
                         .cycles);
  }
  return cycles;
}

Cycles cycles_of(const MachineConfig& config, std::string_view accesses) {
  Hierarchy caches(config);
  return cycles_of(caches, accesses);
}

constexpr CacheGeometry one_set_of_two{32, 2, 16}, one_line{16, 1, 16};

TEST(Cache, BlocksOfOneSetEvictEachOther) {
  // Two sets of one line: A and C share the first.
  EXPECT_EQ(cycles_of({.dcache = {32, 1, 16}}, "A B A C B A"), (Cycles{10, 10, 0, 10, 0, 10}));
}

TEST(Cache, LruEvictsTheBlockUsedLongestAgo) {
  EXPECT_EQ(cycles_of({.dcache = one_set_of_two}, "A B A C A B"), (Cycles{10, 10, 0, 10, 0, 10}));
  // After A B C D B C the order is A D B C, so E evicts A, and A evicts D.
  EXPECT_EQ(cycles_of({.dcache = {64, 4, 16}}, "A B C D B C E A B C D"),
            (Cycles{10, 10, 10, 10, 0, 0, 10, 10, 0, 0, 10}));
}

TEST(Cache, FifoEvictsTheBlockFilledLongestAgo) {
  // The hit does not save A from C. Then A evicts B.
  EXPECT_EQ(
      cycles_of({.dcache = one_set_of_two, .replacement = Replacement::fifo}, "A B A C A C B"),
      (Cycles{10, 10, 0, 10, 10, 0, 10}));
}

TEST(Cache, RandomFollowsItsShiftRegister) {
  // From 0xace1 it goes 0xe270, 0x7138, 0x389c, 0x1c4e, 0x0e27, 0xb313: ways 0, 0, 0, 2, 3, 3 of 4.
  Hierarchy caches({.dcache = {64, 4, 16}, .replacement = Replacement::random});
  cycles_of(caches, "A B C D");
  std::string evicted;
  for (const std::string_view access : {"E", "F", "G", "H", "I", "J"}) {
    cycles_of(caches, access);
    evicted += static_cast<char>('A' + caches.dcache.evicted());
  }
  EXPECT_EQ(evicted, "AEFCDI");
}

TEST(Cache, ADirtyVictimCostsAsMuchAgain) {
  Hierarchy caches({.dcache = one_line});
  EXPECT_EQ(cycles_of(caches, "a A B b c A"), (Cycles{10, 0, 20, 0, 20, 20}));
  EXPECT_EQ(
      caches.dcache.statistics(),
      (CacheStatistics{.hits = 2, .misses = 4, .writebacks = 3, .writes = 3, .write_misses = 2}));
}

TEST(Cache, TheWordPenaltyIsPaidForEachWordMoved) {
  // A block is 4 words, so it takes 10 + 4 * 3 cycles, or 1 + 4 * 3 to write back.
  EXPECT_EQ(cycles_of({.dcache = one_line, .word_penalty = 3}, "a B"), (Cycles{22, 44}));
  EXPECT_EQ(cycles_of({.dcache = one_line, .word_penalty = 3, .writeback_penalty = 1}, "a B"),
            (Cycles{22, 35}));
}

TEST(Cache, TheWritePenaltyIsPaidByAStoreThatGoesOn) {
  MachineConfig config{
      .dcache = one_line, .write_policy = WritePolicy::through, .write_penalty = 3};
  EXPECT_EQ(cycles_of(config, "a a A B"), (Cycles{13, 3, 0, 10}));
  config.write_allocate = false;
  EXPECT_EQ(cycles_of(config, "a A a b A"), (Cycles{3, 10, 3, 3, 0}));
  config.write_policy = WritePolicy::back;
  EXPECT_EQ(cycles_of(config, "a A a b B"), (Cycles{3, 10, 0, 3, 20}));
}

TEST(Cache, TheSecondLevelTakesTheVictimAndThenGivesTheBlock) {
  // Its one line holds A and B, or C and D. An access to it takes 6, and memory takes 50.
  Hierarchy caches({.dcache = one_line, .l2 = {32, 1, 32}, .miss_penalty = 50});
  EXPECT_EQ(cycles_of(caches, "a B C"), (Cycles{56, 6 + 6, 6 + 50 + 50}));
  EXPECT_EQ(caches.l2.statistics(),
            (CacheStatistics{.hits = 2, .misses = 2, .writebacks = 1, .writes = 1}));
}

TEST(Cache, AStoreThatGoesThroughIsAnAccessToTheSecondLevel) {
  const MachineConfig config{.dcache = one_line,
                             .l2 = {32, 1, 32},
                             .write_policy = WritePolicy::through,
                             .write_penalty = 99};
  EXPECT_EQ(cycles_of(config, "a a C"), (Cycles{16 + 6, 6, 6 + 10 + 10}));
}

TEST(Cache, ManyWaysFollowTheSameRules) {
  Hierarchy caches({.dcache = {64 * 16, 64, 16}});
  const auto misses = [&](uint32_t block) {
    return caches.dcache.access(16 * block, false).event != CacheEvent::hit;
  };
  for (uint32_t block = 0; block < 64; ++block) EXPECT_TRUE(misses(block));
  EXPECT_FALSE(misses(0));
  EXPECT_TRUE(misses(64));
  EXPECT_EQ(caches.dcache.evicted(), 1);
  EXPECT_FALSE(misses(0));
  EXPECT_TRUE(misses(1));
}

}  // namespace
}  // namespace mipsoc
