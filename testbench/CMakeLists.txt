mipsoc_library(process process.cpp)
target_compile_definitions(mipsoc_process PRIVATE
  MIPSOC_BINARY="$<TARGET_FILE:mipsoc>" MIPSOC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(mipsoc_process mipsoc)

add_executable(mipsoc_bench bench/bench.cpp bench/bench_commands.cpp)
target_compile_options(mipsoc_bench PRIVATE -O0) # it only starts other programs
target_link_libraries(mipsoc_bench PRIVATE mipsoc::process nlohmann_json::nlohmann_json)

add_subdirectory(fuzz)

if(MIPSOC_TESTS)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(mipsoc_tests ${test_sources})
  add_dependencies(mipsoc_tests custom_device)
  # The work is done in the libraries, so optimising the tests would only slow the build.
  target_compile_options(mipsoc_tests PRIVATE -O0)
  target_link_libraries(mipsoc_tests PRIVATE mipsoc::app mipsoc::process GTest::gmock_main)
  gtest_discover_tests(mipsoc_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endif()
