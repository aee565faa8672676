mipsoc_library(isa isa/encoding.cpp isa/registers.cpp)

mipsoc_library(model
  cache.cpp control_branches.cpp control_store.cpp control_unit.cpp machine_options.cpp
  model_core.cpp recorder.cpp
  USES mipsoc::isa)
# A fused multiply-add would round differently on some hosts.
target_compile_options(mipsoc_model PRIVATE -ffp-contract=off -fno-math-errno)
