// The handlers for the work of MEM. The constant of a load or store has its offset or its index
// register in the low half, and its step in the high one.
#pragma once

#include "model/pipeline/alu.h"
#include "model/pipeline/load_store_unit.h"
#include "model/replay/dispatch.h"

namespace mipsoc::replay {

template <Op code>
constexpr bool is_store = instruction_table[code].type == Type::store;

template <Op code>
uint32_t address_of(const Runner& runner, const MicroOp& micro_op) {
  const auto offset = static_cast<uint32_t>(static_cast<int16_t>(micro_op.constant));
  const Operands in{
      {runner.cells.word(micro_op.a), 0, operand<code, 2>(runner.cells, static_cast<Reg>(offset))},
      instruction_table[code].syntax[1] == Field::index ? 0 : offset};
  return static_cast<uint32_t>(alu(code, in, runner.state.cp0).result);
}

template <Op code>
void move_data(Cells& cells, const MicroOp& micro_op, uint8_t* at, uint32_t address,
               uint8_t& logged) {
  const uint64_t data = operand<code, 1>(cells, micro_op.b);
  const uint64_t result =
      is_store<code> ? store(code, at, address, data) : load(code, at, address, data);
  write_result<code>(cells, micro_op.to, result, logged);
}

// A register that can be peeked at is read anywhere. Any other access ends the run with this cycle,
// so it must be the last of its block.
template <Op code>
[[gnu::flatten, gnu::noinline]] void access_device(REPLAY_PARAMETERS) {
  // It may be to the text, and the latches must be filled from that before it changes.
  if (is_store<code> && runner.connections.text.can_change()) REPLAY_JUMP(stop);
  const uint32_t address = address_of<code>(runner, *micro_op);
  const uint64_t data = operand<code, 1>(runner.cells, micro_op->b);
  const auto answer = [&](uint32_t first, std::span<uint8_t> bytes) {
    const std::span<uint8_t> lanes = std::span(runner.bus).first(bytes.size());
    std::ranges::copy(bytes, lanes.begin());
    bool answered = !is_store<code> && runner.devices.peek_device(first, lanes);
    if (!answered && micro_op->constant >> 16 == block->cycles - 1) {
      runner.yield(std::exchange(left, 0));
      answered = runner.platform.ask_device(first, lanes, is_store<code>);
    }
    std::ranges::copy(lanes, bytes.begin());
    return answered;
  };
  const std::optional<uint64_t> result = through_bus(code, address, data, answer);
  if (!result) REPLAY_JUMP(stop);
  runner.note_device(address, is_store<code>);
  write_result<code>(runner.cells, micro_op->to, *result, logged);
  REPLAY_JUMP(next);
}

template <Op code>
[[gnu::flatten, gnu::noinline]] void access_any_cache(REPLAY_PARAMETERS) {
  const uint32_t address = address_of<code>(runner, *micro_op);
  if (runner.connections.ram.is_guarded(address, is_store<code>)) REPLAY_JUMP(stop);
  uint8_t* const at = runner.connections.ram.at(address, is_store<code>);
  if (at == nullptr) REPLAY_JUMP(access_device<code>);
  left -= runner.access_dcache(address, is_store<code>, block->steps[micro_op->constant >> 16]);
  move_data<code>(runner.cells, *micro_op, at, address, logged);
  REPLAY_JUMP(next);
}

template <Op code, Runner::Path path>
[[gnu::flatten, gnu::noinline]] void access_cache(REPLAY_PARAMETERS) {
  const uint32_t address = address_of<code>(runner, *micro_op);
  uint8_t* const page = runner.connections.ram.whole_page(address, is_store<code>);
  if (page == nullptr) REPLAY_JUMP(access_any_cache<code>);
  move_data<code>(runner.cells, *micro_op, page + address % page_size, address, logged);
  left -=
      runner.access_dcache<path>(address, is_store<code>, block->steps[micro_op->constant >> 16]);
  REPLAY_JUMP(next);
}

template <Op code, Handler then = next>
[[gnu::flatten]] void access(REPLAY_PARAMETERS) {
  const uint32_t address = address_of<code>(runner, *micro_op);
  if (!aligned(code, address)) [[unlikely]]
    REPLAY_JUMP(stop);
  const uint32_t number = runner.data.block_of(address);
  const NewestData& newest = runner.data[number];
  if ((is_store<code> ? newest.writable : newest.readable) != number) [[unlikely]] {
    if (address == runner.device_address) REPLAY_JUMP(access_device<code>);
    using enum Runner::Path;
    if (runner.path() == to_memory) REPLAY_JUMP(access_cache<code, to_memory>);
    if (runner.path() == to_l2) REPLAY_JUMP(access_cache<code, to_l2>);
    if (runner.path() == counted) REPLAY_JUMP(access_cache<code, counted>);
    REPLAY_JUMP(access_any_cache<code>);
  }
  if (is_store<code> && !*newest.dirty) *newest.dirty = true;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* const at = reinterpret_cast<uint8_t*>(newest.host_offset + address);
  move_data<code>(runner.cells, *micro_op, at, address, logged);
  REPLAY_JUMP(then);
}

}  // namespace mipsoc::replay
