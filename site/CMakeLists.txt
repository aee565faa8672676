# The workbench as static files. `./dev site` builds this, with Emscripten.
set(MIPSOC_SITE_DIR ${PROJECT_BINARY_DIR}/static CACHE PATH "Where the site's files go")

target_compile_options(mipsoc_model PRIVATE -O3 -mtail-call)
target_compile_options(mipsoc_machine PRIVATE -O2)
target_compile_options(mipsoc_peripherals PRIVATE -O2)

# The part of course/grade that marks one program. in_browser.cpp stands in for the rest.
set(grading convention design differences drawn_test file_chooser inspector instruction_rules marker
  marks referee reports spec spec_values submission test_run)
list(TRANSFORM grading REPLACE ".+" "../course/grade/\\0.cpp")
mipsoc_library(grading ${grading} ../run/simulation.cpp USES mipsoc::run)

add_executable(engine browser_canvas.cpp engine.cpp fmt.cpp in_browser.cpp)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(engine PRIVATE -O2 -msimd128)
target_link_libraries(engine PRIVATE mipsoc::engine mipsoc::grading embind)
# conda-forge's Binaryen is too old for a link above -O1.
target_link_options(engine PRIVATE -O1 -fwasm-exceptions -Wno-version-check --no-entry
  -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createEngine
  -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8 -sFORCE_FILESYSTEM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)

set(page ${PROJECT_SOURCE_DIR}/workbench/page)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.js *.css ${page}/* ../programs/* ../testbench/cases/timing/*)
add_custom_command(OUTPUT ${MIPSOC_SITE_DIR}/index.html
  COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} -DNODE_PATH=${NODE_PATH} -DOUTPUT=page.html
          -DENTRY=${CMAKE_CURRENT_SOURCE_DIR}/main.js -P ${page}/bundle.cmake
  COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/worker.js --bundle --minify --log-level=warning
          --outfile=worker.js
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/build.js ${MIPSOC_SITE_DIR}
  DEPENDS engine ${inputs})
add_custom_target(site DEPENDS ${MIPSOC_SITE_DIR}/index.html)
