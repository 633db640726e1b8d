add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# GCC 12 sees overlapping copies in `"text" + std::string` where there are none.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TACIT_WERROR})

# Makes a folder into a library: `ilp/core` into `tacit_ilp_core`. It sees the headers of the
# libraries that it names and no others, so a dependency in the wrong direction fails to build.
# A COLD one only carries data between others, and is optimised less.
function(tacit_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library COLD "" "")
  string(REPLACE / _ name tacit_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  set(link ${PROJECT_BINARY_DIR}/include/${name}/${folder})
  cmake_path(GET link PARENT_PATH above)
  file(MAKE_DIRECTORY ${above})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${link} SYMBOLIC)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_BINARY_DIR}/include/${name})
  target_link_libraries(${name} ${library_UNPARSED_ARGUMENTS})
  if(library_COLD)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

tacit_library(logic PUBLIC fmt::fmt PRIVATE tsl::robin_map)
tacit_library(spacetime PUBLIC ${CCTZ_LIBRARY} PRIVATE fmt::fmt)
tacit_library(request PUBLIC tacit_logic tacit_spacetime PRIVATE ${UTF8PROC_LIBRARY})

tacit_library(mixture PRIVATE Eigen3::Eigen hwy::hwy TBB::tbb)
# Highway includes this file again for each instruction set.
set_source_files_properties(mixture/expectation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tacit_library(places PUBLIC tacit_logic tacit_mixture tacit_spacetime)

tacit_library(ilp/core PUBLIC tacit_logic tsl::robin_map PRIVATE TBB::tbb)
tacit_library(ilp/bottom_up PUBLIC tacit_ilp_core)
tacit_library(ilp/top_down PUBLIC tacit_ilp_bottom_up)
tacit_library(ilp/recursion PUBLIC tacit_ilp_top_down)
tacit_library(ilp/induce PUBLIC tacit_ilp_recursion)

tacit_library(policy/conditions PUBLIC tacit_request tacit_ilp_bottom_up tacit_places)
tacit_library(policy/crowd PUBLIC tacit_policy_conditions PRIVATE Eigen3::Eigen)
tacit_library(policy/evidence PUBLIC tacit_policy_crowd)
tacit_library(policy/search PUBLIC tacit_policy_evidence)
tacit_library(policy/learn PUBLIC tacit_policy_search)

tacit_library(readers/io PUBLIC tacit_request
              PRIVATE ${UTF8PROC_LIBRARY} LibArchive::LibArchive ZLIB::ZLIB)
target_include_directories(tacit_readers_io SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
tacit_library(readers/tables PUBLIC tacit_readers_io tsl::robin_map PRIVATE ${CSV_LIBRARY})
tacit_library(readers/logs PUBLIC tacit_readers_tables)
set(aws_actions ${PROJECT_SOURCE_DIR}/kb/aws/actions.txt)
set_source_files_properties(readers/logs/aws_catalogue.cpp PROPERTIES OBJECT_DEPENDS ${aws_actions}
                            COMPILE_DEFINITIONS "TACIT_AWS_ACTIONS=\"${aws_actions}\"")
tacit_library(readers/histories PUBLIC tacit_readers_logs PRIVATE EXPAT::EXPAT)

tacit_library(workspace COLD PUBLIC tacit_readers_histories tacit_places
              PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)

tacit_library(bridge COLD PUBLIC tacit_workspace tacit_policy_learn tacit_ilp_induce
              PRIVATE swipl::libswipl ${GMP_LIBRARY} ${YAML_LIBRARY} nlohmann_json::nlohmann_json)
include(cmake/prolog.cmake)

tacit_library(serve/store COLD PUBLIC tacit_bridge nlohmann_json::nlohmann_json
              PRIVATE GnuTLS::GnuTLS LibArchive::LibArchive)
tacit_library(serve/workers COLD PUBLIC tacit_serve_store PRIVATE cereal::cereal)
tacit_library(serve/http COLD PUBLIC tacit_serve_workers
              PRIVATE ${MICROHTTPD_LIBRARY} ${QRENCODE_LIBRARY} GnuTLS::GnuTLS)

tacit_library(cli COLD PUBLIC tacit_serve_workers PRIVATE Boost::program_options)
tacit_library(cli/server COLD PUBLIC tacit_cli tacit_serve_http)
include(cmake/page.cmake)
# The program finds the examples from where it lies: beside it here, or in the installed data.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/tacit)
target_compile_definitions(tacit_cli PRIVATE TACIT_DATA="${data}")
tacit_library(cli/learning COLD PUBLIC tacit_cli)

add_executable(tacit cli/main/main.cpp)
target_link_libraries(tacit PRIVATE tacit_cli_learning)
target_compile_definitions(tacit PRIVATE TACIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tacit PRIVATE tacit_cli_server)

# The same core, as the module that stock swipl loads.
add_library(tacit_module MODULE bridge/module/install.cpp)
target_link_libraries(tacit_module PRIVATE tacit_bridge)

set_target_properties(tacit tacit_module PROPERTIES OUTPUT_NAME tacit PREFIX ""
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
