# The review page and Leaflet are linked into the program, as a run of names and texts that each
# end in a zero. cli/server/page.cpp reads it.
find_path(LEAFLET_DIR leaflet.min.js PATH_SUFFIXES share/javascript/leaflet REQUIRED)
file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.js page/*.css page/*.svg)
list(APPEND page ${CMAKE_CURRENT_SOURCE_DIR}/page/index.html
     ${LEAFLET_DIR}/leaflet.min.js ${LEAFLET_DIR}/leaflet.css)
set(page_entries "")
foreach(file IN LISTS page)
  string(REGEX REPLACE ".*/(page|leaflet)/" "" name ${file})
  string(APPEND page_entries ".asciz \"${name}\"\n.incbin \"${file}\"\n.byte 0\n")
endforeach()
set(page_source ${PROJECT_BINARY_DIR}/generated/page.cpp)
file(CONFIGURE OUTPUT ${page_source} CONTENT [[
asm(R"(.pushsection .rodata
.globl tacit_page
.hidden tacit_page
tacit_page:
@page_entries@.byte 0
.popsection)");
]] @ONLY)
target_sources(tacit_cli_server PRIVATE ${page_source})
set_source_files_properties(${page_source} PROPERTIES OBJECT_DEPENDS "${page}"
                            SKIP_UNITY_BUILD_INCLUSION ON)
