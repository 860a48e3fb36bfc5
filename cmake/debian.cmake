# Run by CPack on the staged files: gives them the names and compression that Debian expects.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${share}/doc/bqworth/CHANGELOG.md ${share}/doc/bqworth/changelog)
execute_process(COMMAND gzip -9n ${share}/doc/bqworth/changelog ${share}/man/man1/bqworth.1
  COMMAND_ERROR_IS_FATAL ANY)
