# An object library, so that any compiler and the linter can read the targets without libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bqworth_fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(bqworth_fuzz_targets PUBLIC bqworth_input)

if(BQWORTH_SANITIZE MATCHES fuzzer-no-link)
  add_executable(bqworth_fuzz)
  target_link_libraries(bqworth_fuzz PRIVATE bqworth_fuzz_targets)
  target_link_options(bqworth_fuzz PRIVATE -fsanitize=fuzzer)
endif()
