mipsoc_library(app
  asm_command.cpp batch.cpp cache_command.cpp check_command.cpp command_line.cpp compiled.cpp
  autograder_command.cpp cosim_command.cpp cosim_random.cpp feedback_folder.cpp
  diagram_command.cpp grade_command.cpp live/display_watch.cpp
  live/game_window.cpp live/player.cpp mars_command.cpp
  outputs.cpp project.cpp run_command.cpp run_under_gdb.cpp
  sweep_command.cpp terminal.cpp trace_options.cpp
  tracing.cpp workbench_command.cpp
  USES mipsoc::compiler mipsoc::cosim mipsoc::course mipsoc::engine mipsoc::gdb mipsoc::outside mipsoc::server
       mipsoc::lms Boost::program_options)

add_executable(mipsoc main.cpp)
set_target_properties(mipsoc PROPERTIES BUILD_RPATH $ORIGIN) # where it finds the module
target_link_libraries(mipsoc PRIVATE mipsoc::app)
target_compile_definitions(mipsoc PRIVATE MIPSOC_VERSION="${PROJECT_VERSION}")

if(SDL2_FOUND)
  add_library(mipsoc_desktop MODULE live/sdl_desktop.cpp)
  target_compile_features(mipsoc_desktop PRIVATE cxx_std_20)
  target_include_directories(mipsoc_desktop PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(mipsoc_desktop PRIVATE SDL2::SDL2)
  set_target_properties(mipsoc_desktop PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(mipsoc mipsoc_desktop)
endif()

# Boost 1.74 would use std::unary_function, which libc++ no longer has.
target_compile_definitions(mipsoc_app PRIVATE BOOST_NO_CXX98_FUNCTION_BASE)
