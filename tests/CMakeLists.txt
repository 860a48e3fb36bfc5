find_package(doctest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp)
add_executable(bqworth_tests ${sources})
target_include_directories(bqworth_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bqworth_tests PRIVATE bqworth_cli doctest::doctest
  ${BQWORTH_READER_TEST_LIBRARIES})
target_compile_definitions(bqworth_tests PRIVATE
  BQWORTH_ROOT="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Signals and limits are tried on the real program.
add_dependencies(bqworth_tests bqworth)
target_compile_definitions(bqworth_tests PRIVATE BQWORTH_PROGRAM="$<TARGET_FILE:bqworth>")
# The tests spend their time in the libraries under src/, so optimising them only slows the build.
target_compile_options(bqworth_tests PRIVATE -O0)

# Discovery splits a test's name at a semicolon. The halves would run nothing, so that fails.
include(doctest)
doctest_discover_tests(bqworth_tests PROPERTIES FAIL_REGULAR_EXPRESSION "[^0-9]0 passed, 0 failed")

add_subdirectory(fuzz)
