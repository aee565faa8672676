// All that the machine remembers, beside its core and its RAM. It is a plain value: nothing in it
// points at a kernel object, a closure or another part of the machine, so a copy is a snapshot.
#pragma once

#include <map>

#include "games/playfield.h"
#include "peripherals/lab_sim.h"
#include "peripherals/mars_bot.h"
#include "peripherals/uart.h"
#include "soc/ending.h"
#include "soc/linux/state.h"
#include "soc/measure.h"
#include "soc/syscalls/console.h"
#include "soc/syscalls/random.h"

namespace mipsoc {

// How often each instruction used each register too early.
using StaleReads = std::map<std::pair<uint32_t, Reg>, uint64_t>;

struct MachineState {
  MachineState(uint64_t seed_value, const MemoryMap& map, std::string input)
      : seed(seed_value), heap_end(map.heap_base) {
    console.buffer = std::move(input);
  }

  // Devices. Each holds its own pending events.
  Keyboard keyboard;
  Transmitter transmitter;
  LabSim lab_sim;
  MarsBot mars_bot;
  GameState game;
  size_t keys_pressed = 0;  // of the key script
  Time next_tick = never;

  // Syscalls.
  Seed seed;
  Generators generators;
  ConsoleState console;
  uint32_t heap_end;
  LinuxState process;
  Ending ending;  // of the latest that exited or failed

  // The processor.
  Time slept = 0;
  Time wakes_at = 0;
  uint64_t sleeps = 0;
  uint32_t interrupt_lines = 0;  // as the core last heard them
  std::optional<Measure> measure;
  StaleReads stale_reads;
};

}  // namespace mipsoc
