#include "model/pipeline/cache_control.h"

#include <utility>

#include "model/pipeline/data_port.h"
#include "model/pipeline/hazard_unit.h"

namespace mipsoc {

// The instruction cache goes first, and the data cache waits until its miss is over.
void access_caches(const Latches& now, const InFlight& fetched, CoreState& state,
                   Connections& connections, CacheWires& wires) {
  Freeze& freeze = state.freeze;
  Hierarchy& caches = state.caches;
  wires = {};

  if (!std::exchange(freeze.icache_done, true) && reads_icache(now, fetched, connections.config)) {
    freeze.cause = Stall::icache;
    freeze.cycles = caches.access(caches.icache, fetched.pc, false, wires.icache).cycles;
  }

  if (freeze.cycles == 0 && !std::exchange(freeze.dcache_done, true)) {
    const InFlight& instruction = now.ex_mem.instruction;
    const auto address = static_cast<uint32_t>(now.ex_mem.alu_result);
    const bool flushed = now.mem_wb.instruction.exception != Exception::none;
    if (instruction.accesses_memory() && !flushed && caches.dcache.present() &&
        in_ram(instruction.op, address, connections.ram) != nullptr) {
      freeze.cause = Stall::dcache;
      freeze.cycles =
          caches.access(caches.dcache, address, instruction.type == Type::store, wires.dcache)
              .cycles;
    }
  }

  if (freeze.cycles > 0) wires.frozen = freeze.cause;
}

bool reads_icache(const Latches& now, const InFlight& fetched, const MachineConfig& config) {
  return fetched.valid && !now.pc.accessed && config.icache.present() &&
         !memory_port_taken(now, config);
}

}  // namespace mipsoc
