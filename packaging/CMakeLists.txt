include(CMakePackageConfigHelpers)

# The program.
set(module_dir ${CMAKE_INSTALL_LIBDIR}/mipsoc)
file(RELATIVE_PATH to_module /${CMAKE_INSTALL_BINDIR} /${module_dir})
set_target_properties(mipsoc PROPERTIES INSTALL_RPATH $ORIGIN/${to_module})
install(TARGETS mipsoc)
if(SDL2_FOUND)
  install(TARGETS mipsoc_desktop DESTINATION ${module_dir})
endif()
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME mipsoc)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/man_page.sh\" \"$<TARGET_FILE:mipsoc>\"
  OUTPUT_FILE \"${CMAKE_CURRENT_BINARY_DIR}/mipsoc.1\")")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mipsoc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The games, labs and manual keep their places, so that the links between them hold.
set(shared ${CMAKE_INSTALL_DATADIR}/mipsoc)
install(DIRECTORY ../docs ../examples ../programs ../rtl DESTINATION ${shared}
  PATTERN *.elf EXCLUDE PATTERN life-output.txt EXCLUDE)
install(DIRECTORY ../testbench/cases/keys ../testbench/cases/timing DESTINATION ${shared}/testbench/cases)
install(DIRECTORY ../testbench/bench DESTINATION ${shared}/testbench FILES_MATCHING PATTERN *.asm)
install(FILES ../model/isa/instruction_table.h DESTINATION ${shared}/model/isa)
install(FILES ../assembler/pseudo_table.h ../assembler/spim_table.h ../assembler/textbook_table.h
  ../assembler/release2_table.h DESTINATION ${shared}/assembler)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${shared})

# The SoC as a library.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mipsoc)
install(TARGETS mipsoc_isa mipsoc_model mipsoc_assembler mipsoc_elf mipsoc_peripherals mipsoc_cairo
  mipsoc_games mipsoc_machine mipsoc_soc mipsoc_systemc EXPORT mipsocTargets)
install(EXPORT mipsocTargets NAMESPACE mipsoc:: DESTINATION ${package_dir})
install(DIRECTORY ../assembler ../games ../model ../peripherals ../soc
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mipsoc FILES_MATCHING PATTERN *.h PATTERN rtl_* EXCLUDE)
write_basic_package_version_file(mipsocConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES dependencies.cmake mipsocConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/mipsocConfigVersion.cmake DESTINATION ${package_dir})

# The bundle, in build/bundle/mipsoc.
add_executable(mipsoc_launcher EXCLUDE_FROM_ALL launcher.cpp)
target_compile_features(mipsoc_launcher PRIVATE cxx_std_20)
target_link_options(mipsoc_launcher PRIVATE -static)
add_custom_target(bundle
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bundle.sh ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/bundle/mipsoc
  DEPENDS mipsoc mipsoc_launcher)
if(MIPSOC_TESTS)
  add_dependencies(mipsoc_tests mipsoc_launcher)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mipsoc project")
set(CPACK_PACKAGE_DESCRIPTION "Runs MARS programs on a five-stage pipeline with caches, and counts their cycles.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "gtkwave, verilator, g++-mipsel-linux-gnu, gdb-multiarch, libsystemc-dev, libfmt-dev, libcairo2-dev, libelf-dev")
include(CPack)
