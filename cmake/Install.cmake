# What `cmake --install` and `cpack` give: the programs, the library, the manual and completion.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# irlog looks for the programs that it hands over to in its own folder.
install(TARGETS irlog irlog-git irlog-view)

set(_package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/irlog")
set_target_properties(irlog_library PROPERTIES EXPORT_NAME irlog)
target_compile_features(irlog_library INTERFACE cxx_std_20)
install(TARGETS irlog_library EXPORT irlog INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/irlog TYPE INCLUDE)
install(EXPORT irlog NAMESPACE irlog:: FILE irlogTargets.cmake DESTINATION "${_package_folder}")

# The package asks pkg-config for whatever the library got from it.
get_target_property(_linked irlog_library LINK_LIBRARIES)
list(FILTER _linked INCLUDE REGEX "^PkgConfig::")
list(TRANSFORM _linked REPLACE "^PkgConfig::" "")
set(_pkg_config_calls "")
set(_development_packages pkg-config libfmt-dev libiberty-dev libsimdjson-dev)
foreach(prefix IN LISTS _linked)
  set(_module "${${prefix}_MODULE_NAME}")
  string(APPEND _pkg_config_calls "pkg_check_modules(${prefix} REQUIRED QUIET IMPORTED_TARGET ${_module})\n")
  list(APPEND _development_packages "lib${prefix}-dev")
endforeach()
configure_file(cmake/irlogConfig.cmake.in package/irlogConfig.cmake @ONLY)
write_basic_package_version_file(package/irlogConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${_package_folder}")

add_custom_command(
  TARGET irlog POST_BUILD
  COMMAND irlog --manual > irlog.1
  COMMAND gzip -9nf irlog.1
  BYPRODUCTS irlog.1.gz
  COMMENT "Writing the man page")
install(FILES "${PROJECT_BINARY_DIR}/irlog.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC PATTERN .irlog EXCLUDE PATTERN build EXCLUDE)

# Debian's zsh looks in one folder under /usr, and in another under /usr/local.
install(FILES cmd/irlog/completion/_irlog DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
install(FILES cmd/irlog/completion/_irlog DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES cmd/irlog/completion/irlog.bash RENAME irlog
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES cmd/irlog/completion/irlog.fish
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The irlog project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "git log and git blame for what a compiler does to a program")
set(CPACK_PACKAGE_DESCRIPTION "irlog records a build, with a commit for each step that the compiler takes.
This package has the program, and the C++ library for compilers and scripts.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN _development_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", git")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS less)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, g++")
include(CPack)
