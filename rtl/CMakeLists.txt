set(MIPSOC_RTL_DIR ${CMAKE_CURRENT_SOURCE_DIR} CACHE PATH "The SystemVerilog to build: rtl/ or a copy")
option(MIPSOC_RTL_COVERAGE "Write Verilator's line coverage to a file after each run" OFF)
option(MIPSOC_RTL_QUICK "Build the RTL in seconds, to run slowly and without --rtl-vcd" OFF)

if(NOT verilator_FOUND)
  mipsoc_library(rtl ${PROJECT_SOURCE_DIR}/soc/rtl_absent.cpp)
  return()
endif()

# Generated code has a library of its own, out of reach of our warnings and of clang-tidy.
set(runtime verilated verilated_save verilated_threads verilated_vcd_c)
if(MIPSOC_RTL_COVERAGE)
  list(APPEND runtime verilated_cov)
endif()
list(TRANSFORM runtime REPLACE ".+" "#include \"\\0.cpp\"\n")
list(JOIN runtime "" runtime)
file(CONFIGURE OUTPUT runtime.cpp CONTENT "${runtime}")
add_library(mipsoc_verilated STATIC ${CMAKE_CURRENT_BINARY_DIR}/runtime.cpp)
set_target_properties(mipsoc_verilated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(mipsoc_verilated PRIVATE -w -O1)
target_compile_definitions(mipsoc_verilated PUBLIC VM_COVERAGE=$<BOOL:${MIPSOC_RTL_COVERAGE}>)
target_include_directories(mipsoc_verilated SYSTEM PUBLIC
  ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
target_link_libraries(mipsoc_verilated PUBLIC -pthread)

# add_copy(PREFIX COMPILER_OPTIONS VERILATOR_OPTIONS...). Verilator's own verilate() would do this
# while CMake configures, on one core.
file(GLOB design CONFIGURE_DEPENDS ${MIPSOC_RTL_DIR}/*.sv*)
function(add_copy prefix compiler_options)
  set(command ${VERILATOR_BIN} -Wno-fatal --unroll-count 5 --output-split 0 ${ARGN} -y ${MIPSOC_RTL_DIR}
    --top mipsoc_core ${MIPSOC_RTL_DIR}/mipsoc_pkg.sv ${MIPSOC_RTL_DIR}/mipsoc_core.sv)
  add_custom_command(OUTPUT ${prefix}_fast.cpp ${prefix}_slow.cpp ${prefix}/${prefix}.h
    COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" -DPREFIX=${prefix}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/verilate.cmake
    DEPENDS ${design} ${VERILATOR_BIN} verilate.cmake COMMENT "Verilating ${prefix}" VERBATIM)
  target_sources(mipsoc_verilated PRIVATE ${prefix}_fast.cpp ${prefix}_slow.cpp)
  target_include_directories(mipsoc_verilated SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/${prefix})
  set_property(SOURCE ${prefix}_fast.cpp PROPERTY COMPILE_OPTIONS ${compiler_options})
  set_property(SOURCE ${prefix}_slow.cpp PROPERTY COMPILE_OPTIONS -O0)
endfunction()

# A clock is one long function. Splitting its blocks repeats their conditions, and hoisting its
# expressions only spills them.
set(verilator_options -O3 --x-assign fast -fno-split -fno-table)
set(fast -O2 -fno-tree-vectorize)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND fast -fno-tree-pre -fno-code-hoisting)
endif()
if(MIPSOC_RTL_QUICK)
  set(fast -O0)
endif()
if(MIPSOC_RTL_COVERAGE)
  list(APPEND verilator_options --coverage-line)
else()
  list(APPEND verilator_options --savable) # Verilator cannot do both
endif()
add_copy(Vcore "${fast}" ${verilator_options})

# A copy with the default machine's options as constants, which runs faster. Edited RTL goes
# without, to build sooner. Verilator 5.006 fails on it as it merges duplicate logic.
set(default_copy OFF)
if(MIPSOC_RTL_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT MIPSOC_RTL_QUICK)
  set(default_copy ON)
  add_copy(Vdefault "${fast}" ${verilator_options} -fno-dedup -GDefaultMachine=1)
endif()

# For --rtl-vcd, a copy that keeps every signal but the record's array of 100 operations.
if(NOT MIPSOC_RTL_QUICK)
  file(CONFIGURE OUTPUT arrays.vlt CONTENT "`verilator_config\ntracing_off -scope \"*units_o\"\n")
  add_copy(Vtraced -Og --savable --trace --trace-structs --no-trace-params --output-split-ctrace 500
    arrays.vlt)
endif()

mipsoc_library(rtl ${PROJECT_SOURCE_DIR}/soc/rtl_core.cpp USES mipsoc::model)
target_link_libraries(mipsoc_rtl PRIVATE mipsoc_verilated)
target_compile_definitions(mipsoc_rtl PRIVATE MIPSOC_RTL_COVERAGE=$<BOOL:${MIPSOC_RTL_COVERAGE}>
  MIPSOC_RTL_QUICK=$<BOOL:${MIPSOC_RTL_QUICK}> MIPSOC_RTL_DEFAULT_COPY=$<BOOL:${default_copy}>)
