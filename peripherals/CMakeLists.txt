mipsoc_library(peripherals
  canvas.cpp display_finder.cpp lab_sim.cpp lab_sim_face.cpp mars_bot.cpp painting.cpp
  sound.cpp synthesizer.cpp syscall.cpp uart.cpp
  USES mipsoc::isa)

mipsoc_library(cairo cairo_canvas.cpp png.cpp USES mipsoc::peripherals PkgConfig::Cairo)
