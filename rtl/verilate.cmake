# cmake -DCOMMAND=VERILATOR;ARGUMENTS -DPREFIX=NAME -P verilate.cmake
# Verilates into the folder NAME. Each file that it writes would take a compiler half a second to
# start on, so NAME_fast.cpp includes those that run in every clock, and NAME_slow.cpp the others.
file(REMOVE_RECURSE ${PREFIX})
execute_process(COMMAND ${COMMAND} --cc --prefix ${PREFIX} --Mdir ${PREFIX} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB fast ${PREFIX}/*.cpp)
file(GLOB slow ${PREFIX}/*__Slow.cpp ${PREFIX}/*__Syms.cpp)
list(REMOVE_ITEM fast ${slow})
foreach(part fast slow)
  list(TRANSFORM ${part} REPLACE ".+" "#include \"\\0\"\n")
  file(WRITE ${PREFIX}_${part}.cpp ${${part}})
endforeach()
