add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# GCC 12 sees overlapping copies in `"text" + std::string` where there are none.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TACIT_WERROR})

# Makes a folder into a library. It sees the headers of the libraries that it names and no others,
# so a dependency in the wrong direction fails to build.
function(tacit_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  set(headers ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${headers}/${folder} SYMBOLIC)
  add_library(tacit_${folder} STATIC ${sources})
  target_include_directories(tacit_${folder} PUBLIC ${headers})
  target_link_libraries(tacit_${folder} ${ARGN})
endfunction()

tacit_library(logic PUBLIC fmt::fmt PRIVATE tsl::robin_map)

tacit_library(spacetime PUBLIC ${CCTZ_LIBRARY} PRIVATE fmt::fmt)

tacit_library(mixture PRIVATE Eigen3::Eigen hwy::hwy TBB::tbb)
# Highway includes this file again for each instruction set.
set_source_files_properties(mixture/expectation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tacit_library(places PUBLIC tacit_mixture tacit_spacetime)

tacit_library(ilp PUBLIC tacit_logic tsl::robin_map PRIVATE TBB::tbb)

tacit_library(policy PUBLIC tacit_ilp tacit_places PRIVATE Eigen3::Eigen)
set_target_properties(tacit_ilp tacit_policy PROPERTIES LINKER_LANGUAGE CXX)

tacit_library(readers PUBLIC tacit_policy PRIVATE ${CSV_LIBRARY} ${UTF8PROC_LIBRARY} EXPAT::EXPAT
              LibArchive::LibArchive)
target_include_directories(tacit_readers SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})

tacit_library(workspace PUBLIC tacit_readers PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)

tacit_library(bridge PUBLIC tacit_workspace PRIVATE swipl::libswipl ${GMP_LIBRARY}
              nlohmann_json::nlohmann_json)
include(cmake/prolog.cmake)

tacit_library(serve PUBLIC tacit_bridge PRIVATE ${MICROHTTPD_LIBRARY} GnuTLS::GnuTLS cereal::cereal
              nlohmann_json::nlohmann_json)

tacit_library(cli PUBLIC tacit_serve PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
include(cmake/page.cmake)
# The program finds the examples from where it lies: beside it here, or in the installed data.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/tacit)
set_source_files_properties(cli/demo.cpp PROPERTIES COMPILE_DEFINITIONS TACIT_DATA="${data}")

add_executable(tacit cli/main/main.cpp)
target_compile_definitions(tacit PRIVATE TACIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tacit PRIVATE tacit_cli)

# The same core, as the module that stock swipl loads.
add_library(tacit_module MODULE bridge/module/install.cpp)
target_link_libraries(tacit_module PRIVATE tacit_bridge)

set_target_properties(tacit tacit_module PROPERTIES OUTPUT_NAME tacit PREFIX ""
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
