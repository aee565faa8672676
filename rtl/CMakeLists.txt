find_package(verilator REQUIRED)

# A library with make_rtl_core() over the SystemVerilog in `directory`:
# mipsoc_rtl_library(NAME DIRECTORY [ARGUMENTS OF verilate()...])
function(mipsoc_rtl_library name directory)
  # Generated code is kept apart, out of reach of our warnings and of clang-tidy.
  set(verilated mipsoc_${name}_verilated)
  add_library(${verilated} STATIC)
  set_target_properties(${verilated} PROPERTIES SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${verilated} PRIVATE -w)
  verilate(${verilated} PREFIX Vcore TOP_MODULE mipsoc_core
    SOURCES ${directory}/mipsoc_pkg.sv ${directory}/mipsoc_core.sv INCLUDE_DIRS ${directory}
    OPT_FAST -O2 OPT_GLOBAL -O2 OPT_SLOW -O0
    VERILATOR_ARGS -Wno-fatal -O3 --x-assign fast --unroll-count 5 --output-split 0 ${ARGN})
  mipsoc_library(${name} ${PROJECT_SOURCE_DIR}/soc/rtl_core.cpp USES ${verilated})
endfunction()

mipsoc_rtl_library(rtl ${CMAKE_CURRENT_SOURCE_DIR})
