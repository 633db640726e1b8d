find_package(doctest REQUIRED)

# Tests take longer to optimise than to run.
add_compile_options(-O0)

add_library(doctest_main OBJECT main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# Makes a folder of doctest files into one program, and each file into a test.
function(tacit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE doctest_main ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    string(REGEX REPLACE "_test$" "" topic ${name})
    add_test(NAME ${folder}.${topic} COMMAND test_${folder} --source-file=*/${name}.cpp
                                             --test-suite-exclude=slow)
  endforeach()
endfunction()

tacit_tests(logic tacit_logic)
tacit_tests(spacetime tacit_spacetime)
tacit_tests(mixture tacit_mixture hwy::hwy TBB::tbb)
tacit_tests(places tacit_places)
tacit_tests(bridge tacit_bridge)
tacit_tests(ilp tacit_bridge)
tacit_tests(policy tacit_bridge)
tacit_tests(readers tacit_readers_histories)
target_compile_definitions(test_readers PRIVATE TACIT_ROOT="${PROJECT_SOURCE_DIR}")

# These run the program as a user would.
tacit_tests(cli fmt::fmt)
add_dependencies(test_cli tacit)
# Cases that search for long would take minutes under the sanitizers.
add_test(NAME cli.slow COMMAND test_cli --test-suite=slow)
set_tests_properties(cli.slow cli.places policy.guarantees PROPERTIES LABELS slow)
target_compile_definitions(test_cli PRIVATE TACIT_PROGRAM="$<TARGET_FILE:tacit>"
                                            TACIT_ROOT="${PROJECT_SOURCE_DIR}")

# The plunit suites run in stock swipl, and so test the foreign module too.
file(GLOB suites CONFIGURE_DEPENDS prolog/*.plt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME prolog.${name}
           COMMAND swipl::swipl -f none --no-packs --on-warning=status --on-error=status
                   -p library=${PROJECT_SOURCE_DIR}/prolog -p foreign=${PROJECT_BINARY_DIR}
                   -g run_tests -t halt ${suite}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(prolog.${name} PROPERTIES LABELS stock_swipl)
endforeach()

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/scenario.pl)
foreach(scenario IN LISTS scenarios)
  cmake_path(GET scenario PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_test(NAME example.${name} COMMAND tacit demo ${name})
  set_tests_properties(example.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "/swipl_tacit_")
endforeach()

# fuzz/run.sh builds this with Clang.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(fuzz_readers PRIVATE tacit_readers_histories tacit_policy_conditions -fsanitize=fuzzer)

add_library(faults MODULE workspace/faults.cpp)

# These need Chromium, Open Policy Agent or Cedar, or drive the program from a generator in Node.
file(GLOB scripts CONFIGURE_DEPENDS */*.test.mjs)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME node.${name} COMMAND ${CMAKE_COMMAND} -E env node ${script})
  set_tests_properties(node.${name} PROPERTIES ENVIRONMENT TACIT=$<TARGET_FILE:tacit>
                                               SKIP_RETURN_CODE 77)
  # The server faces the network, so its tests run under the sanitizers too.
  if(NOT script MATCHES "/serve/[^/]*$")
    set_tests_properties(node.${name} PROPERTIES LABELS slow)
  endif()
endforeach()

# The longest start first, so that no core is idle at the end.
set_tests_properties(node.engines node.durability PROPERTIES COST 300)

# Both install this build; neither compiles.
foreach(way prefix package)
  add_test(NAME install.${way}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/${way}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(install.${way} PROPERTIES LABELS "stock_swipl;slow" RESOURCE_LOCK install
                                                 SKIP_RETURN_CODE 77)
endforeach()
