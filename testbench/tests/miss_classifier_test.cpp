#include "waves/miss_classifier.h"

#include <gtest/gtest.h>

#include <list>
#include <set>

#include "cosim/dice.h"

namespace mipsoc {
namespace {

TEST(MissClassifier, FollowsTheDefinitionOfTheThreeCs) {
  for (const uint32_t lines : {1U, 2U, 16U}) {
    Dice dice(lines);
    MissClassifier classifier({.size = 16 * lines, .ways = 1, .block = 16});
    std::list<uint32_t> newest_first;
    std::set<uint32_t> ever_held;
    for (int n = 0; n < 5000; ++n) {
      const uint32_t block = dice.below(dice.one_in(20) ? 400 : 2 * lines) * 4099;
      const bool allocates = !dice.one_in(5), held = newest_first.remove(block) != 0;
      const MissKind expected = held                        ? conflict_miss
                                : ever_held.contains(block) ? capacity_miss
                                                            : compulsory_miss;
      ASSERT_EQ(classifier.access(16 * block + dice.below(16), allocates), expected) << n;
      if (!held && !allocates) continue;
      newest_first.push_front(block);
      ever_held.insert(block);
      if (newest_first.size() > lines) newest_first.pop_back();
    }
  }
}

}  // namespace
}  // namespace mipsoc
