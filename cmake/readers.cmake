# The libraries behind the job-file reader, and those that its tests compare it with.
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)  # ISA-L ships no CMake package
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)  # used as a header alone
find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
set(BQWORTH_READER_LIBRARIES ICU::uc ${ISAL_LIBRARY} simdjson::simdjson TBB::tbb)

if(BQWORTH_TESTS)
  find_package(ZLIB REQUIRED)
  find_library(CSV_LIBRARY csv REQUIRED)  # libcsv ships no CMake package
  set(BQWORTH_READER_TEST_LIBRARIES ${CSV_LIBRARY} TBB::tbb ZLIB::ZLIB)
endif()
