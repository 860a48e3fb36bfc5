bqworth_layer(core Boost::headers fmt::fmt ICU::i18n ICU::uc TBB::tbb)
bqworth_layer(stats bqworth_core Boost::headers Eigen3::Eigen)
bqworth_layer(pricing bqworth_stats)
bqworth_layer(analysis bqworth_pricing)
bqworth_layer(input bqworth_analysis tomlplusplus::tomlplusplus ${BQWORTH_READER_LIBRARIES})
bqworth_layer(engine bqworth_input)
bqworth_layer(bigquery bqworth_engine nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
bqworth_layer(report bqworth_engine nlohmann_json::nlohmann_json)
bqworth_layer(render bqworth_report ${XLSXWRITER_LIBRARY})
bqworth_layer(cli bqworth_bigquery bqworth_render Boost::program_options)

add_executable(bqworth main.cpp)
target_link_libraries(bqworth PRIVATE bqworth_cli)
bqworth_warnings(bqworth)

# Nothing traps, and without this promise GCC keeps branches out of vector loops.
target_compile_options(bqworth_stats PRIVATE -fno-trapping-math)
target_compile_options(bqworth_analysis PRIVATE -fno-trapping-math)
# In a unit as large as a layer, GCC stops inlining before it reaches the loops over jobs.
foreach(layer pricing analysis input)
  target_compile_options(bqworth_${layer} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
endforeach()
# The tests make millions of draws, which would take minutes without optimisation.
target_compile_options(bqworth_stats PRIVATE $<$<CONFIG:Dev>:-O2>)
if(BQWORTH_SANITIZE)
  # These have no hot loop, and optimising their checks takes minutes.
  foreach(layer engine bigquery report render cli)
    target_compile_options(bqworth_${layer} PRIVATE -O0)
  endforeach()
endif()
target_include_directories(bqworth_input SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${SIMDE_INCLUDE_DIR})
target_compile_definitions(bqworth_core PRIVATE BQWORTH_VERSION="${PROJECT_VERSION}")
bqworth_embed(bqworth_input builtin_prices scenarios/prices.toml)
bqworth_embed(bqworth_input builtin_scenarios
  scenarios/on-demand.toml scenarios/standard.toml scenarios/enterprise.toml
  scenarios/enterprise-fluid.toml scenarios/enterprise-plus.toml)
bqworth_embed(bqworth_input builtin_templates
  models/denormalise.toml models/temp-table.toml models/column-migration.toml
  models/materialized-view.toml models/partition.toml models/search-index.toml
  models/bi-engine.toml models/rewrite.toml)
bqworth_embed(bqworth_render page_files src/render/html/style.css src/render/html/script.js)
bqworth_embed(bqworth_input builtin_suites models/suites/starter.toml)

# libcurl is not linked: bigquery/rest/curl_library.hpp says why.
target_include_directories(bqworth_bigquery SYSTEM PRIVATE
  ${CURL_INCLUDE_DIRS} ${PSTREAMS_INCLUDE_DIR})
target_compile_definitions(bqworth_bigquery PRIVATE
  BQWORTH_CURL_LIBRARY="$<IF:$<PLATFORM_ID:Darwin>,libcurl.4.dylib,libcurl.so.4>")
