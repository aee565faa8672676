set(MIPSOC_RTL_DIR ${CMAKE_CURRENT_SOURCE_DIR} CACHE PATH "The SystemVerilog to build: rtl/ or a copy")
option(MIPSOC_RTL_COVERAGE "Write Verilator's line coverage to a file after each run" OFF)
option(MIPSOC_RTL_QUICK "Build the RTL in seconds, to run slowly and without --rtl-vcd" OFF)

if(NOT verilator_FOUND)
  mipsoc_library(rtl ${PROJECT_SOURCE_DIR}/soc/rtl_absent.cpp)
  return()
endif()

# Generated code has a library of its own, out of reach of our warnings and of clang-tidy.
add_library(mipsoc_verilated STATIC)
set_target_properties(mipsoc_verilated PROPERTIES EXPORT_COMPILE_COMMANDS OFF
  INTERFACE_SYSTEM_INCLUDE_DIRECTORIES $<TARGET_PROPERTY:mipsoc_verilated,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_options(mipsoc_verilated PRIVATE -w)

# A clock is one long function. Splitting its blocks repeats their conditions, and hoisting its
# expressions only spills them.
set(verilator_options -Wno-fatal -O3 --x-assign fast --unroll-count 5 --output-split 0
  -fno-split -fno-table)
set(fast_options -O2 -fno-tree-vectorize)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND fast_options -fno-tree-pre -fno-code-hoisting)
endif()
if(MIPSOC_RTL_COVERAGE)
  list(APPEND verilator_options --coverage-line)
else()
  list(APPEND verilator_options --savable) # Verilator cannot do both
endif()

if(MIPSOC_RTL_QUICK)
  set(fast_options "")
  set(slow_options "")
  target_compile_options(mipsoc_verilated PRIVATE -O0)
  set_target_properties(mipsoc_verilated PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
else()
  set(slow_options -O0)
endif()

set(design TOP_MODULE mipsoc_core INCLUDE_DIRS ${MIPSOC_RTL_DIR}
  SOURCES ${MIPSOC_RTL_DIR}/mipsoc_pkg.sv ${MIPSOC_RTL_DIR}/mipsoc_core.sv)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/verilated)
verilate(mipsoc_verilated PREFIX Vcore ${design} DIRECTORY ${generated}
  VERILATOR_ARGS ${verilator_options}
  OPT_FAST ${fast_options} OPT_GLOBAL -O2 OPT_SLOW ${slow_options})
set(stand_ins ${generated}/Vcore.cpp)

# A copy with the default machine's options as constants, which runs faster. Edited RTL goes
# without, to build sooner. Verilator 5.006 fails on it as it merges duplicate logic.
set(default_copy OFF)
if(MIPSOC_RTL_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT MIPSOC_RTL_QUICK)
  set(default_copy ON)
  verilate(mipsoc_verilated PREFIX Vdefault ${design} DIRECTORY ${generated}-default
    VERILATOR_ARGS ${verilator_options} -fno-dedup -GDefaultMachine=1
    OPT_FAST ${fast_options} OPT_GLOBAL -O2 OPT_SLOW -O0)
  list(APPEND stand_ins ${generated}-default/Vdefault.cpp)
endif()

# For --rtl-vcd, a copy that keeps every signal. It is built quickly, and runs slowly.
if(NOT MIPSOC_RTL_QUICK)
  set(trace TRACE_VCD)
  if(verilator_VERSION VERSION_LESS 5.042)
    set(trace TRACE)
  endif()
  verilate(mipsoc_verilated PREFIX Vtraced ${design} ${trace} TRACE_STRUCTS
    VERILATOR_ARGS -Wno-fatal --savable --no-trace-params --unroll-count 5 --output-split 0
    OPT_FAST -O0 OPT_SLOW -O0)
endif()

mipsoc_library(rtl ${PROJECT_SOURCE_DIR}/soc/rtl_core.cpp USES mipsoc::model)
target_link_libraries(mipsoc_rtl PRIVATE mipsoc_verilated)
# verilate() does not declare its headers as outputs, so a source made with them stands in.
set_source_files_properties(${PROJECT_SOURCE_DIR}/soc/rtl_core.cpp
  PROPERTIES OBJECT_DEPENDS "${stand_ins}")
target_compile_definitions(mipsoc_rtl PRIVATE MIPSOC_RTL_COVERAGE=$<BOOL:${MIPSOC_RTL_COVERAGE}>
  MIPSOC_RTL_QUICK=$<BOOL:${MIPSOC_RTL_QUICK}> MIPSOC_RTL_DEFAULT_COPY=$<BOOL:${default_copy}>)
