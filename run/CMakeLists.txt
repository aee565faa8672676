# A run's settings and figures. It needs no SystemC, Cairo, libelf or Boost.
mipsoc_library(run
  bitmap.cpp causes.cpp display_notes.cpp
  figures.cpp ini_file.cpp key_script.cpp own_memory.cpp plain_text.cpp problems.cpp
  settings.cpp setup.cpp
  USES mipsoc::assembler mipsoc::machine mipsoc::rtl mipsoc::waves)

mipsoc_library(simulation hosted_machine.cpp simulation.cpp
  USES mipsoc::run mipsoc::soc mipsoc::systemc)
