# Keeps the first build short. Each library is optimised only as far as its users would notice, and
# the standard headers are parsed once for each level. The model and the machine keep -O3.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")

function(optimise level)
  set(headers headers${level})
  if(MIPSOC_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    mipsoc_library(${headers} ${PROJECT_BINARY_DIR}/headers.cpp)
    target_compile_options(mipsoc_${headers} PRIVATE $<$<CONFIG:Release>:${level}>)
    target_precompile_headers(mipsoc_${headers} PRIVATE <algorithm> <any> <chrono> <cmath> <deque>
      <filesystem> <functional> <list> <map> <memory> <optional> <set> <span> <unordered_map> <vector>
      <fmt/core.h>)
  endif()
  foreach(name ${ARGN})
    target_compile_options(mipsoc_${name} PRIVATE $<$<CONFIG:Release>:${level}>)
    if(TARGET mipsoc_${headers})
      target_precompile_headers(mipsoc_${name} REUSE_FROM mipsoc_${headers})
      # The pragmas that turn these off inside std::string do not survive precompiling.
      target_compile_options(mipsoc_${name} PRIVATE
        -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
    endif()
  endforeach()
endfunction()

optimise(-O2 cosim games isa peripherals rtl soc traces)
optimise(-O1 assembler cairo dwarf elf random support systemc waves)
optimise(-Og app compiler course engine gdb lms outside run server simulation)
set_source_files_properties(
  app/cache_command.cpp app/terminal.cpp app/tracing.cpp course/cache/trace_reader.cpp
  DIRECTORY app course PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
