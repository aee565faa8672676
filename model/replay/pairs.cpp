// The host takes longer to find the next handler than to run one, above all in a large program. So
// the commonest instructions have a handler for each pair of them. The second of a pair keeps its
// own, for when the first takes a slow path.
#include <algorithm>

#include "model/replay/alu_handlers.h"
#include "model/replay/handlers.h"
#include "model/replay/memory_handlers.h"

namespace mipsoc::replay {
namespace {

// The last three can only come second.
constexpr std::array common = {op("lw"),  op("sw"),   op("addiu"), op("addu"), op("or"),
                               op("sll"), op("andi"), op("lui"),   op("lbu"),  op("sltu"),
                               op("beq"), op("bne"),  op("jr")};
constexpr size_t firsts = common.size() - 3;

template <Handler second>
[[gnu::always_inline]] inline void go_to(REPLAY_PARAMETERS) {
  ++micro_op;
  REPLAY_JUMP(second);
}

template <Op code, Handler then = next>
constexpr Handler handler_of() {
  constexpr Type type = instruction_table[code].type;
  if constexpr (type == Type::jump_register) {
    return jump_through_register;
  } else if constexpr (type == Type::branch) {
    return compare_operands<code>;
  } else if constexpr (type == Type::load || type == Type::store) {
    return access<code, then>;
  } else {
    return compute<code, then>;
  }
}

constexpr auto alone = []<size_t... n>(std::index_sequence<n...>) {
  return std::array{handler_of<common[n]>()...};
}(std::make_index_sequence<common.size()>());

constexpr auto together = []<size_t... n>(std::index_sequence<n...>) {
  return std::array{handler_of<common[n / common.size()], go_to<alone[n % common.size()]>>()...};
}(std::make_index_sequence<firsts * common.size()>());

size_t place_of(Handler handler) {
  return static_cast<size_t>(std::ranges::find(alone, handler) - alone.begin());
}

}  // namespace

void join_pairs(std::vector<MicroOp>& ops) {
  for (size_t n = 0; n + 1 < ops.size(); ++n) {
    const size_t first = place_of(ops[n].run), second = place_of(ops[n + 1].run);
    if (first < firsts && second < common.size())
      ops[n].run = together[first * common.size() + second];
  }
}

}  // namespace mipsoc::replay
