# Warnings for everything under src/.
function(bqworth_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough
    $<$<BOOL:${BQWORTH_STRICT}>:-Werror>)
endfunction()

# Makes the library bqworth_NAME from src/NAME. Further arguments are what it links to.
function(bqworth_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(bqworth_${name} STATIC ${sources})
  target_include_directories(bqworth_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bqworth_${name} PUBLIC ${ARGN})
  bqworth_warnings(bqworth_${name})
endfunction()
