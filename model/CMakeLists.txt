mipsoc_library(isa isa/decoded.cpp isa/encoding.cpp isa/registers.cpp)

file(GLOB core CONFIGURE_DEPENDS memory/*.cpp pipeline/*.cpp replay/*.cpp)
mipsoc_library(model cycle_record.cpp machine_options.cpp ${core} USES mipsoc::isa)

# As one unit, so that the replay's loops can take the pipeline's short functions inline. Calls at
# the end of a function must become jumps, and vectors only delay the latches' small fields.
set_target_properties(mipsoc_model PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${core} PROPERTIES UNITY_GROUP core)
target_compile_options(mipsoc_model PRIVATE -foptimize-sibling-calls -fno-tree-vectorize -falign-functions=64)

mipsoc_library(systemc systemc/pipeline_module.cpp systemc/systemc_core.cpp
  USES mipsoc::model PkgConfig::SystemC)
