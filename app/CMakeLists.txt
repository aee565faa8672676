mipsoc_library(app
  asm_command.cpp children.cpp command_line.cpp cosim_command.cpp cosim_random.cpp
  figures.cpp ini_file.cpp output_file.cpp run_command.cpp
  settings.cpp simulation.cpp terminal.cpp
  diagram_command.cpp trace_options.cpp tracing.cpp
  USES mipsoc::assembler mipsoc::cosim mipsoc::random mipsoc::soc mipsoc::waves Boost::program_options
       nlohmann_json::nlohmann_json)

add_executable(mipsoc main.cpp)
target_link_libraries(mipsoc PRIVATE mipsoc::app)
target_compile_definitions(mipsoc PRIVATE MIPSOC_VERSION="${PROJECT_VERSION}")
