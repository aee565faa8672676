cmake_minimum_required(VERSION 3.25)
project(mipsoc VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS program_options)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)
# Debian builds SystemC as C++17, and it links only with code that claims the same.
target_compile_definitions(PkgConfig::SystemC INTERFACE SC_CPLUSPLUS=201703L)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC bug 105329: a false alarm inside std::string
endif()

# One library a folder: mipsoc_library(NAME SOURCES... USES LIBRARIES...)
function(mipsoc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  add_library(mipsoc_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(mipsoc::${name} ALIAS mipsoc_${name})
  target_compile_features(mipsoc_${name} PUBLIC cxx_std_20)
  target_include_directories(mipsoc_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(mipsoc_${name} PUBLIC fmt::fmt ${arg_USES})
endfunction()

add_subdirectory(model)
add_subdirectory(assembler)
add_subdirectory(soc)
add_subdirectory(waves)
add_subdirectory(app)
