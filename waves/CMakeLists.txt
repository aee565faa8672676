mipsoc_library(waves signals.cpp vcd_writer.cpp USES mipsoc::isa)
