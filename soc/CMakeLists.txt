mipsoc_library(soc
  bus.cpp cpu.cpp ending.cpp ram.cpp soc.cpp trap_unit.cpp
  syscalls/console.cpp syscalls/files.cpp syscalls/java_numbers.cpp syscalls/random.cpp
  syscalls/syscall.cpp syscalls/system.cpp
  USES mipsoc::model PkgConfig::SystemC)
