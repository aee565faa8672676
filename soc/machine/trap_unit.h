// Serves syscalls. The core brings its registers; $v0 chooses the service.
#pragma once

#include "games/game_sets.h"
#include "model/isa/image.h"
#include "soc/linux/kernel.h"
#include "soc/soc_options.h"

namespace mipsoc {

class FrontPanel;

class TrapUnit {
 public:
  struct Answer {
    SyscallOutcome outcome;
    uint64_t sleep_ms = 0;
  };

  TrapUnit(const SocOptions& options, const Image& image, MachineState& state,
           SyscallMemory& memory, const Ram& ram, FrontPanel& panel, Console& console,
           ConsoleInput& input, FileSystem& files);

  Services services;

  Answer serve(RegisterFile& registers, Time now);

 private:
  const MemoryMap& map_;
  MachineState& state_;
  SyscallMemory& memory_;
  Playfield playfield_;
  GameServices games_;
  std::optional<Kernel> kernel_;
};

}  // namespace mipsoc
