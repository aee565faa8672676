include(page/page.cmake)
mipsoc_page(report_page.cpp report_main.js)
mipsoc_page(workbench_page.cpp main.js)

# Commands in, JSON out. It needs no SystemC, Cairo, libelf, libevent or Boost.
mipsoc_library(engine
  cache_view.cpp checkpoints.cpp comparison.cpp display_view.cpp
  document.cpp editor.cpp file_text.cpp history.cpp
  host_disk.cpp line_changes.cpp line_tracker.cpp predictor_view.cpp report.cpp report_page.cpp
  session.cpp stop_list.cpp stops.cpp view.cpp vocabulary.cpp
  USES mipsoc::run)

if(EMSCRIPTEN)
  return()
endif()

# Static where it can be, so that commands other than workbench do not load it.
find_library(LIBEVENT NAMES libevent.a event REQUIRED)
mipsoc_library(server web_server.cpp workbench_page.cpp USES ${LIBEVENT})
