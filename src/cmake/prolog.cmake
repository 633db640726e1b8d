# SWI-Prolog 9.0.4 spells two constructors of its C++ header in a way that C++20 forbids.
get_target_property(swipl_headers swipl::libswipl INTERFACE_INCLUDE_DIRECTORIES)
file(READ ${swipl_headers}/SWI-cpp2.h header)
string(REGEX REPLACE "(\n  (explicit )?WrappedC)<C_t>\\(" "\\1(" header "${header}")
set(respelt ${PROJECT_BINARY_DIR}/include/swipl)
file(WRITE ${respelt}/SWI-cpp2.h.new "${header}")
file(COPY_FILE ${respelt}/SWI-cpp2.h.new ${respelt}/SWI-cpp2.h ONLY_IF_DIFFERENT)
target_include_directories(tacit_bridge SYSTEM BEFORE PRIVATE ${respelt})
target_compile_definitions(tacit_bridge PRIVATE PL_SAFE_ARG_MACROS)

# The Prolog library is compiled to saved states, which engine.cpp links in.
file(GLOB_RECURSE prolog_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/prolog/*.pl ${PROJECT_SOURCE_DIR}/prolog/tacit/export/*
     ${PROJECT_SOURCE_DIR}/kb/*.pl)
foreach(part library induction)
  set(${part} ${PROJECT_BINARY_DIR}/${part}.state)
  add_custom_command(
    OUTPUT ${${part}}
    COMMAND swipl::swipl -f none --no-packs --quiet --on-error=status --on-warning=status
            -g tacit_save:main -t halt ${PROJECT_SOURCE_DIR}/prolog/tacit/commands/save.pl
            -- ${part} ${${part}}
    DEPENDS ${prolog_sources}
    COMMENT "Precompiling the Prolog ${part}"
    VERBATIM)
endforeach()
cmake_path(GET swipl_headers PARENT_PATH swipl_home)
set_source_files_properties(bridge/engine.cpp PROPERTIES
  OBJECT_DEPENDS "${library};${induction}"
  COMPILE_DEFINITIONS "TACIT_STATES=\"${PROJECT_BINARY_DIR}\";TACIT_PROLOG_HOME=\"${swipl_home}\"")
