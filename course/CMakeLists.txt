mipsoc_library(course
  cache/trace_reader.cpp grade/c_program.cpp grade/confined_compiler.cpp grade/convention.cpp
  grade/design.cpp grade/differences.cpp grade/drawn_test.cpp grade/file_chooser.cpp
  grade/inspector.cpp grade/instruction_rules.cpp grade/marker.cpp grade/marks.cpp grade/referee.cpp
  grade/reports.cpp grade/rtl_unit.cpp grade/spec.cpp grade/spec_checks.cpp grade/spec_values.cpp
  grade/submission.cpp grade/test_run.cpp grade/unit_source.cpp grade/verilator.cpp
  mars/messages.cpp mars/words.cpp sweep/formats.cpp sweep/grid.cpp sweep/plot.cpp
  USES mipsoc::compiler mipsoc::simulation)

# The shared libarchive brings ten more libraries, which every run would wait for. Of the static
# ones, the linker takes only what zips need.
pkg_check_modules(Archive REQUIRED IMPORTED_TARGET libarchive)
set(archive_libraries)
foreach(name archive bz2 lzma nettle zstd)
  find_library(STATIC_${name} lib${name}.a HINTS ${Archive_LIBRARY_DIRS})
  list(APPEND archive_libraries ${STATIC_${name}})
endforeach()
if(archive_libraries MATCHES NOTFOUND)
  set(archive_libraries PkgConfig::Archive)
endif()

mipsoc_library(lms
  lms/autograder.cpp lms/class_list.cpp lms/export_names.cpp lms/unpacker.cpp lms/zip_file.cpp
  USES mipsoc::course ${archive_libraries} z)
target_include_directories(mipsoc_lms SYSTEM PRIVATE ${Archive_INCLUDE_DIRS})
# The zip writer brings in a table of every format, which nothing reads.
target_link_options(mipsoc_lms INTERFACE LINKER:--gc-sections)
