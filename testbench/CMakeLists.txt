mipsoc_library(process process.cpp)
target_compile_definitions(mipsoc_process PRIVATE
  MIPSOC_BINARY="$<TARGET_FILE:mipsoc>" MIPSOC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(mipsoc_process mipsoc)

add_executable(mipsoc_bench
  bench/bench.cpp bench/bench_c.cpp bench/bench_cache.cpp bench/bench_commands.cpp
  bench/bench_core.cpp bench/bench_gdb.cpp bench/bench_workbench.cpp)
target_compile_options(mipsoc_bench PRIVATE -O0) # it only starts other programs
target_link_libraries(mipsoc_bench PRIVATE mipsoc::process nlohmann_json::nlohmann_json)

add_subdirectory(fuzz)

if(MIPSOC_TESTS)
  find_package(GTest REQUIRED)
  include(GoogleTest)

  # The program as it is without Verilator and SDL2, in a folder that has no desktop module.
  add_executable(mipsoc_bare ../app/main.cpp ../soc/rtl_absent.cpp)
  set_target_properties(mipsoc_bare PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(mipsoc_bare PRIVATE $<TARGET_PROPERTY:mipsoc,COMPILE_DEFINITIONS>)
  target_link_libraries(mipsoc_bare PRIVATE mipsoc::app)

  # It links only if the workbench's engine needs no SystemC, Cairo, libelf, libevent or Boost.
  add_executable(mipsoc_portable portable.cpp)
  target_link_libraries(mipsoc_portable PRIVATE mipsoc::engine)

  file(GLOB test_sources CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(mipsoc_tests ${test_sources})
  add_dependencies(mipsoc_tests custom_device dma_engine own_hazard_unit mipsoc_bare mipsoc_portable)
  target_compile_definitions(mipsoc_tests PRIVATE MIPSOC_BARE_BINARY="$<TARGET_FILE:mipsoc_bare>"
    MIPSOC_HAS_RTL=$<BOOL:${verilator_FOUND}> MIPSOC_HAS_SDL=$<BOOL:${SDL2_FOUND}>)
  # The work is done in the libraries, so optimising the tests would only slow the build.
  target_compile_options(mipsoc_tests PRIVATE -O0)
  if(MIPSOC_UNITY)
    target_precompile_headers(mipsoc_tests PRIVATE <filesystem> <fmt/format.h> <gmock/gmock.h>)
  endif()
  target_link_libraries(mipsoc_tests PRIVATE mipsoc::app mipsoc::process GTest::gmock_main)
  gtest_discover_tests(mipsoc_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endif()
