# Keeps the first build short, by optimising each library only as far as its users would notice.
# The model has -O3.
function(optimise level)
  foreach(name ${ARGN})
    target_compile_options(mipsoc_${name} PRIVATE $<$<CONFIG:Release>:${level}>)
    set(optimised ${optimised} mipsoc_${name} PARENT_SCOPE)
    list(APPEND optimised mipsoc_${name})
  endforeach()
endfunction()
optimise(-O2 cosim games isa machine rtl traces)
optimise(-O1 assembler cairo dwarf elf peripherals random soc support systemc waves)
optimise(-Og app compiler course engine gdb lms outside run server simulation)
set_source_files_properties(app/cache_command.cpp app/tracing.cpp course/cache/trace_reader.cpp
  DIRECTORY app course PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# The standard headers are parsed once. Only GCC can use the result at every level of optimisation.
if(MIPSOC_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(CONFIGURE OUTPUT headers.cpp CONTENT "")
  mipsoc_library(headers ${PROJECT_BINARY_DIR}/headers.cpp)
  target_precompile_headers(mipsoc_headers PRIVATE <algorithm> <any> <chrono> <cmath> <deque> <filesystem>
    <functional> <list> <map> <memory> <optional> <set> <span> <unordered_map> <vector> <fmt/core.h>)
  foreach(target mipsoc ${optimised})
    target_precompile_headers(${target} REUSE_FROM mipsoc_headers)
    # The pragmas that turn these off inside std::string do not survive precompiling.
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  endforeach()
endif()
