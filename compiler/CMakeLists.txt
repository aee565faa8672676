# mipsoc.h is in the binary, so that it is found wherever that is installed.
set(runtime ${PROJECT_SOURCE_DIR}/programs/c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime}/mipsoc.h ${runtime}/mipsoc.c)
file(READ ${runtime}/mipsoc.h header)
file(READ ${runtime}/mipsoc.c source)
file(CONFIGURE OUTPUT runtime.cpp @ONLY CONTENT [[
#include "compiler/runtime.h"
const std::string_view mipsoc::runtime_header = R"text(@header@)text";
const std::string_view mipsoc::runtime_source = R"text(@source@)text";
const std::string_view mipsoc::host_triplet = "@CMAKE_LIBRARY_ARCHITECTURE@";
]])

mipsoc_library(compiler
  compiler.cpp confinement.cpp own_sources.cpp ${CMAKE_CURRENT_BINARY_DIR}/runtime.cpp
  USES mipsoc::dwarf mipsoc::elf mipsoc::machine mipsoc::support)
