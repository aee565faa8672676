mipsoc_library(gdb
  boundary.cpp call_frames.cpp debuggee.cpp link.cpp lookout.cpp packets.cpp stub.cpp symbol_file.cpp
  USES mipsoc::engine)
