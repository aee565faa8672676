# Joins the files in PAGE into one HTML text, and writes that to OUTPUT as a C++ string.
# The scripts become one module, main.js last, so their imports of each other are dropped.
file(GLOB scripts ${PAGE}/*.js)
list(REMOVE_ITEM scripts ${PAGE}/main.js)
foreach(path IN LISTS scripts ITEMS ${PAGE}/main.js)
  file(READ ${path} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(APPEND script "${text}")
endforeach()
file(READ ${PAGE}/page.css style)
file(READ ${PAGE}/datapath.svg datapath)
file(READ ${PAGE}/page.html html)
foreach(part IN ITEMS style datapath script)
  string(REPLACE "{{${part}}}" "${${part}}" html "${html}")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>
namespace mipsoc {
extern const std::string_view page_template;
const std::string_view page_template = R\"page(${html})page\";
}
")
