# What `cmake --install` puts in place, and the Debian package of the same.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_target(bqworth_generated ALL)

# Installs what `bqworth --generate KIND` prints as `name` in `folder`.
function(bqworth_install_generated kind name folder)
  add_custom_command(OUTPUT ${generated}/${name} DEPENDS bqworth
    COMMAND bqworth --generate ${kind} > ${generated}/${name} VERBATIM)
  add_custom_target(bqworth_${kind} DEPENDS ${generated}/${name})
  add_dependencies(bqworth_generated bqworth_${kind})
  install(FILES ${generated}/${name} DESTINATION ${folder})
endfunction()

install(TARGETS bqworth)
bqworth_install_generated(man bqworth.1 ${CMAKE_INSTALL_MANDIR}/man1)
bqworth_install_generated(bash bqworth ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
bqworth_install_generated(zsh _bqworth ${CMAKE_INSTALL_DATAROOTDIR}/zsh/site-functions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs reports TYPE DOC)

# Slim systems drop documents, so the models live elsewhere. The docs reach them by a link.
install(DIRECTORY models DESTINATION ${CMAKE_INSTALL_DATADIR}/bqworth)
file(RELATIVE_PATH models ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/bqworth/models)
file(CREATE_LINK ${models} ${generated}/models SYMBOLIC)
install(FILES ${generated}/models TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "bqworth maintainers <nobody@bqworth.invalid>"
  CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "calculator for BigQuery costs and break-even points")
set(CPACK_PACKAGE_DESCRIPTION
  "Takes measured BigQuery jobs and ways of paying, and gives expected costs,
break-even query counts and Monte Carlo bands.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcurl4)  # loaded, not linked
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
include(CPack)
