# In place of packaging/dependencies.cmake, under Emscripten. The site needs only the headers of the
# host's {fmt}, JSON and libdeflate. The rest of the host's are kept out of sight.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name fmt nlohmann libdeflate.h)
  find_file(host_${name} ${name} PATHS /usr/include /usr/local/include
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${host_${name}} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})

# The page's tools are the host's too.
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
list(APPEND CMAKE_PREFIX_PATH /usr /usr/local)

# No library that uses the last three is built.
foreach(name fmt::fmt nlohmann_json::nlohmann_json
             PkgConfig::SystemC PkgConfig::Cairo PkgConfig::Elf)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()

# This Clang will not evaluate an older {fmt}'s checks, which the native build makes anyway.
add_compile_definitions(FMT_CONSTEVAL=)
add_compile_options(-fwasm-exceptions -Wno-pass-failed -Wno-shorten-64-to-32)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG") # site/CMakeLists.txt raises it where time is spent
