# The libraries behind the job-file reader, and the one that its tests compare it with.
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
set(BQWORTH_READER_LIBRARIES ICU::uc simdjson::simdjson TBB::tbb ZLIB::ZLIB)

if(BQWORTH_TESTS)
  find_library(CSV_LIBRARY csv REQUIRED)  # libcsv ships no CMake package
  set(BQWORTH_READER_TEST_LIBRARIES ${CSV_LIBRARY} TBB::tbb ZLIB::ZLIB)
endif()
