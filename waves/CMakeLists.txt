# GTKWave's FST library, as Verilator ships it.
find_package(verilator REQUIRED)
find_package(ZLIB REQUIRED)
set(fst_dir ${VERILATOR_ROOT}/include/gtkwave)
set(fst_sources ${fst_dir}/fstapi.c ${fst_dir}/fastlz.c ${fst_dir}/lz4.c)
set_source_files_properties(${fst_sources} PROPERTIES LANGUAGE CXX)
add_library(mipsoc_fst STATIC ${fst_sources})
set_target_properties(mipsoc_fst PROPERTIES SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(mipsoc_fst PRIVATE -w -O2)
target_compile_definitions(mipsoc_fst PRIVATE FST_CONFIG_INCLUDE="waves/fst_checks.h")
target_include_directories(mipsoc_fst PUBLIC ${fst_dir} PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(mipsoc_fst PUBLIC ZLIB::ZLIB)

file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.svg page/*.css page/*.js)
add_custom_command(OUTPUT page_template.cpp
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=page_template.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake ${page_files})

mipsoc_library(waves
  chart.cpp chart_sheets.cpp chart_svg.cpp chart_tables.cpp fst_writer.cpp gtkwave.cpp hazard.cpp
  kanata.cpp listing.cpp page_data.cpp page_template.cpp profile.cpp profile_formats.cpp signals.cpp
  text.cpp trace_window.cpp tracker.cpp vcd_writer.cpp waveform.cpp
  USES mipsoc::assembler mipsoc_fst nlohmann_json::nlohmann_json)
set_source_files_properties(page_data.cpp PROPERTIES COMPILE_OPTIONS -O1) # a third of the build time
