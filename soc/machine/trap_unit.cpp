#include "soc/machine/trap_unit.h"

#include <fmt/core.h>

#include "soc/linux/names.h"
#include "soc/machine/front_panel.h"
#include "soc/syscalls/files.h"
#include "soc/syscalls/midi.h"
#include "soc/syscalls/spim.h"
#include "soc/syscalls/system.h"

namespace mipsoc {
namespace {

SyscallOutcome outcome_of(const SyscallError& error) {
  switch (error.kind) {
    case SyscallError::Kind::fatal: return {.halts = true};
    case SyscallError::Kind::bad_load: return {false, Exception::load_address, error.bad_address};
    case SyscallError::Kind::bad_store: return {false, Exception::store_address, error.bad_address};
    default: return {.exception = Exception::syscall};
  }
}

}  // namespace

TrapUnit::TrapUnit(const SocOptions& options, const Image& image, MachineState& state,
                   SyscallMemory& memory, const Ram& ram, FrontPanel& panel, Console& console,
                   ConsoleInput& input, FileSystem& files)
    : map_(image.map),
      state_(state),
      memory_(memory),
      playfield_(state.game, panel, state.seed, map_, options.devices.address_of,
                 [&panel] { panel.needs_attention(); }),
      games_(playfield_, options.devices.game) {
  add_console_services(services, console, input, state.console);
  add_file_services(services, files, console, input);
  add_random_services(services, state.generators, state.seed);
  add_system_services(services, map_, state.heap_end, state.seed, console);
  add_midi_services(services, panel, console);
  if (image.spim_syscalls) add_spim_services(services, files, console, input, state.console);
  if (image.program_headers) kernel_.emplace(services, map_, state, ram, console, input, files);
}

TrapUnit::Answer TrapUnit::serve(RegisterFile& registers, Time now) {
  Syscall call(registers, memory_, map_, now / millisecond);
  const int32_t number = call.number();
  const Service* service = services.find(number);
  if (kernel_) kernel_->now = now;
  if (service == nullptr && kernel_) service = kernel_->lacking(number);
  if (service == nullptr) service = games_.find(call);

  try {
    if (service == nullptr) {
      throw SyscallError("there is no such service",
                         !linux_call_name(number).empty()
                             ? "that is a Linux system call, which only an ELF program can make"
                             : "$v0 chooses the service; was it set?");
    }
    service->serve(call);
  } catch (const SyscallError& error) {
    const std::string name = service == nullptr ? "" : fmt::format(" ({})", service->name);
    state_.ending = {Ending::Reason::fault, 0, 0,
                     fmt::format("syscall {}{}: {}", number, name, error.what()), error.hint};
    return {outcome_of(error)};
  } catch (const InputAwaited&) {
    return {{.waits = true}};
  }
  if (call.exit_code) state_.ending = {Ending::Reason::exit, *call.exit_code, 0, {}, {}};
  return {{.halts = call.exit_code.has_value()}, call.sleep_ms};
}

}  // namespace mipsoc
