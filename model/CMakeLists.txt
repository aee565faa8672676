mipsoc_library(isa isa/encoding.cpp isa/registers.cpp)

mipsoc_library(model
  cache.cpp control_branches.cpp control_store.cpp control_unit.cpp machine_options.cpp
  model_core.cpp recorder.cpp
  USES mipsoc::isa)
# A fused multiply-add would round differently on some hosts.
target_compile_options(mipsoc_model PRIVATE -ffp-contract=off -fno-math-errno)

# A cycle is a few short blocks joined by jumps. Unaligned, its speed shifts by a tenth with any edit.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(mipsoc_model PRIVATE -falign-jumps=16 -falign-loops=64 -falign-functions=64)
endif()
