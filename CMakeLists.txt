cmake_minimum_required(VERSION 3.25)
project(tacit VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Learns readable privacy and access policies from decisions")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The core is also a module that swipl loads.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(TACIT_TESTS "Build the tests" OFF)
option(TACIT_WERROR "Treat warnings in src/ as errors" OFF)

find_library(CCTZ_LIBRARY cctz REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_library(CSV_LIBRARY csv REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(SWIPL REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(tsl-robin-map REQUIRED)

add_subdirectory(src)
if(TACIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
