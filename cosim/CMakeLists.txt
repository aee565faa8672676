mipsoc_library(random edge_values.cpp random_machine.cpp random_program.cpp USES mipsoc::isa)

mipsoc_library(cosim coincidences.cpp difference.cpp lockstep.cpp platform_echo.cpp
  record_fields.cpp report.cpp USES mipsoc::assembler mipsoc::model mipsoc::rtl mipsoc::waves)

file(GLOB outside CONFIGURE_DEPENDS outside/*.cpp)
mipsoc_library(outside ${outside} USES mipsoc::machine mipsoc::random mipsoc::waves)
