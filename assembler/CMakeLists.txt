mipsoc_library(assembler
  assembler.cpp choose_dialect.cpp code_names.cpp data_claims.cpp data_segment.cpp diagnostics.cpp
  disassembly.cpp dump.cpp expansion.cpp expression.cpp forms.cpp hex_image.cpp hints.cpp lexer.cpp
  literals.cpp macros.cpp operands.cpp pasted_line.cpp program.cpp reader.cpp recognizer.cpp
  snippet.cpp snippet_registers.cpp source.cpp spim_statement.cpp symbol_table.cpp text_segment.cpp
  USES mipsoc::isa)

mipsoc_library(elf elf.cpp USES mipsoc::assembler PkgConfig::Elf)

if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  # Static where it can be: the shared one would have every run load three more libraries.
  if(Elf_VERSION VERSION_LESS 0.192)
    find_library(LIBDW NAMES libdw.a dw REQUIRED)
  else()
    find_library(LIBDW dw REQUIRED) # the static one now needs names that libelf.so hides
  endif()
  mipsoc_library(dwarf dwarf.cpp USES mipsoc::assembler ${LIBDW} PkgConfig::Elf)
endif()
