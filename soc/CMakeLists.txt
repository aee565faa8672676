# A new game needs only its file in games/sets.
file(GLOB game_sets CONFIGURE_DEPENDS games/sets/*.cpp)
list(TRANSFORM game_sets REPLACE ".*/(.*)\\.cpp" "GAME_SET(\\1)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT game_set_list.inc CONTENT "${lines}\n")

mipsoc_library(soc
  bus.cpp cpu.cpp devices.cpp ending.cpp file_system.cpp ram.cpp soc.cpp trap_unit.cpp
  games/game_sets.cpp games/monsters.cpp games/stage.cpp ${game_sets}
  syscalls/console.cpp syscalls/files.cpp syscalls/java_numbers.cpp syscalls/random.cpp
  syscalls/syscall.cpp syscalls/system.cpp
  USES mipsoc::model mipsoc::peripherals)
target_include_directories(mipsoc_soc PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
