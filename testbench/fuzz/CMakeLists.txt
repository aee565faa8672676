add_executable(mipsoc_fuzz fuzz.cpp ${PROJECT_SOURCE_DIR}/course/grade/spec.cpp
  ${PROJECT_SOURCE_DIR}/course/grade/spec_values.cpp)
target_link_libraries(mipsoc_fuzz PRIVATE mipsoc::dwarf mipsoc::elf mipsoc::gdb mipsoc::random mipsoc::soc
  mipsoc::systemc)
target_link_options(mipsoc_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(mipsoc_fuzz PROPERTIES EXCLUDE_FROM_ALL ON) # only Clang can link it
