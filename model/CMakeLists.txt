mipsoc_library(isa isa/encoding.cpp isa/registers.cpp)

mipsoc_library(model
  cache.cpp decoder.cpp instruction_memory.cpp machine_options.cpp model_core.cpp recorder.cpp
  stale_operands.cpp
  USES mipsoc::isa)
# A fused multiply-add would round differently on some hosts.
target_compile_options(mipsoc_model PRIVATE -ffp-contract=off -fno-math-errno)
