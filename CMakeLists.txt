cmake_minimum_required(VERSION 3.22)
project(mipsoc VERSION 0.3.1 DESCRIPTION "Cycle-accurate MIPS32 simulator" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
if(EMSCRIPTEN)
  include(site/dependencies.cmake)
else()
  include(packaging/dependencies.cmake)
endif()

# A fused multiply-add would round differently on some hosts.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC bug 105329: a false alarm inside std::string
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # False alarms: in std::optional::emplace, and at any call that takes a temporary.
  add_compile_options(-Wno-maybe-uninitialized -Wno-dangling-reference)
elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-sign-conversion) # which GCC's -Wconversion leaves out
endif()

# Most of a file's time goes on the standard headers, so a library's files are compiled together.
# Two files of one library therefore cannot define the same name, even privately.
option(MIPSOC_UNITY "Compile each library's files together, which is three times as quick" ON)

# One library a folder: mipsoc_library(NAME SOURCES... USES LIBRARIES...)
function(mipsoc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  add_library(mipsoc_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(mipsoc::${name} ALIAS mipsoc_${name})
  target_compile_features(mipsoc_${name} PUBLIC cxx_std_20)
  set_target_properties(mipsoc_${name} PROPERTIES EXPORT_NAME ${name}
    UNITY_BUILD ${MIPSOC_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(mipsoc_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/mipsoc>)
  target_link_libraries(mipsoc_${name} PUBLIC fmt::fmt ${arg_USES})
endfunction()

add_subdirectory(model)
add_subdirectory(assembler)
add_subdirectory(peripherals)
add_subdirectory(games)
add_subdirectory(soc)
if(NOT PROJECT_IS_TOP_LEVEL)
  return() # a project that fetches mipsoc gets those libraries alone
endif()

if(EMSCRIPTEN)
  foreach(folder support rtl waves run workbench site)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

find_library(LIBDEFLATE NAMES libdeflate.a deflate REQUIRED)
find_package(nlohmann_json REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

if(POLICY CMP0144)
  cmake_policy(SET CMP0144 NEW) # or it warns of VERILATOR_ROOT, which Verilator's package sets
endif()
set(VERILATOR_CFLAGS "") # with these two set, its package spares seconds of trials that we do not use
set(VERILATOR_MT_CFLAGS "")
find_package(verilator 5.006 QUIET)
if(NOT verilator_FOUND)
  message(WARNING "Verilator 5.006 or later was not found, so the RTL core is left out: "
    "--core rtl, --rtl-vcd and cosim will not work.")
endif()
find_package(SDL2 CONFIG QUIET)
if(NOT SDL2_FOUND)
  message(WARNING "SDL2 was not found, so the window and sound are left out.")
endif()

option(MIPSOC_TESTS "Build the tests, which need GoogleTest" OFF)
enable_testing()

add_subdirectory(support)
add_subdirectory(rtl)
add_subdirectory(waves)
add_subdirectory(cosim)
add_subdirectory(compiler)
add_subdirectory(run)
add_subdirectory(course)
add_subdirectory(workbench)
add_subdirectory(gdb)
add_subdirectory(app)
add_subdirectory(examples)
add_subdirectory(testbench)
add_subdirectory(packaging)

include(packaging/compile_time.cmake)
