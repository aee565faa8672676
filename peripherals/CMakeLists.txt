file(GLOB art CONFIGURE_DEPENDS art/*.cpp)
mipsoc_library(peripherals
  canvas.cpp frame.cpp lab_sim.cpp scene.cpp sound.cpp synthesizer.cpp uart.cpp
  ${art}
  USES PkgConfig::SystemC PkgConfig::Cairo)
