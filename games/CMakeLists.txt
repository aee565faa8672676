# A new game needs only its files in sets/ and art/.
file(GLOB art CONFIGURE_DEPENDS art/*.cpp)
file(GLOB game_sets CONFIGURE_DEPENDS sets/*.cpp)
list(TRANSFORM game_sets REPLACE ".*/(.*)\\.cpp" "GAME_SET(\\1)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT game_set_list.inc CONTENT "${lines}\n")

mipsoc_library(games game_sets.cpp monsters.cpp playfield.cpp scene.cpp ${game_sets} ${art}
  USES mipsoc::peripherals)
target_include_directories(mipsoc_games PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Each game uses the same private names for its parts.
set_source_files_properties(${game_sets} ${art} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
