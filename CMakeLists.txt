cmake_minimum_required(VERSION 3.25)
project(bqworth VERSION 0.2.0 LANGUAGES CXX)

option(BQWORTH_STRICT "Treat warnings in the source as errors" OFF)
option(BQWORTH_TESTS "Build the tests" OFF)
set(BQWORTH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Each layer is compiled as one unit, which takes a third of the time.
option(CMAKE_UNITY_BUILD "Compile each layer as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "The most files in one unit; 0 for no limit")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-add would make results depend on the processor.
add_compile_options(-ffp-contract=off)
if(BQWORTH_SANITIZE)
  add_compile_options(-fsanitize=${BQWORTH_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BQWORTH_SANITIZE})
endif()

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(CURL REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
find_path(PSTREAMS_INCLUDE_DIR pstreams/pstream.h REQUIRED)  # a header alone
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)  # it ships no CMake package

include(cmake/readers.cmake)
include(cmake/embed.cmake)
include(cmake/layer.cmake)
add_subdirectory(src)
include(cmake/install.cmake)

if(BQWORTH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
