mipsoc_library(waves
  address_trace.cpp
  chart.cpp chart_sheets.cpp chart_svg.cpp chart_tables.cpp cycle_queue.cpp fst_writer.cpp
  gtkwave.cpp holdups.cpp kanata.cpp listing.cpp machine_signals.cpp page_data.cpp
  profile.cpp profile_formats.cpp sentences.cpp signals.cpp trace_window.cpp vcd_writer.cpp
  waveform.cpp wire_labels.cpp writes.cpp
  USES mipsoc::assembler mipsoc::support ${LIBDEFLATE} nlohmann_json::nlohmann_json)
set_source_files_properties(page_data.cpp PROPERTIES COMPILE_OPTIONS -O1) # JSON is slow to optimise
