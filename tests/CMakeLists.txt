find_package(doctest REQUIRED)

add_library(doctest_main OBJECT main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# Makes a folder of doctest files into one test program.
function(tacit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE doctest_main ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

tacit_tests(logic tacit_logic)
tacit_tests(spacetime tacit_spacetime)
tacit_tests(mixture tacit_mixture hwy::hwy TBB::tbb)
tacit_tests(bridge tacit_bridge)
tacit_tests(ilp tacit_bridge)
tacit_tests(policy tacit_bridge)
