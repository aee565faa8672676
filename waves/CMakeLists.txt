# What works in every cycle of a long run.
mipsoc_library(traces
  address_trace.cpp cycle_queue.cpp fst_writer.cpp kanata.cpp listing.cpp machine_signals.cpp
  profile.cpp signals.cpp trace_window.cpp vcd_writer.cpp waveform.cpp writes.cpp
  USES mipsoc::assembler mipsoc::model mipsoc::support ${LIBDEFLATE})

mipsoc_library(waves
  chart.cpp chart_sheets.cpp chart_svg.cpp chart_tables.cpp gtkwave.cpp holdups.cpp page_data.cpp
  profile_formats.cpp sentences.cpp wire_labels.cpp
  USES mipsoc::traces nlohmann_json::nlohmann_json)
