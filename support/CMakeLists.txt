mipsoc_library(support output_file.cpp streams.cpp text.cpp words.cpp)
if(NOT EMSCRIPTEN)
  target_sources(mipsoc_support PRIVATE children.cpp shell_command.cpp)
endif()
