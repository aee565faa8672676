# All of the machine's behaviour. It needs no SystemC or Cairo, so that it can run anywhere.
mipsoc_library(machine
  ending.cpp file_requests.cpp file_system.cpp
  linux/clock.cpp linux/descriptors.cpp linux/kernel.cpp linux/memory.cpp linux/names.cpp
  linux/paths.cpp linux/process.cpp
  machine/backtrace.cpp machine/bus_port.cpp machine/direct_machine.cpp machine/front_panel.cpp
  machine/journal.cpp machine/machine.cpp machine/processor.cpp machine/program_arguments.cpp
  machine/ram.cpp machine/standalone.cpp machine/trap_unit.cpp machine/wiring.cpp
  syscalls/console.cpp syscalls/files.cpp syscalls/java_numbers.cpp syscalls/random.cpp
  syscalls/spim.cpp syscalls/system.cpp
  USES mipsoc::model mipsoc::games mipsoc::peripherals)

mipsoc_library(soc bus.cpp cpu.cpp soc.cpp target_module.cpp
  USES mipsoc::machine mipsoc::cairo PkgConfig::SystemC)
