pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)

# Loading libgit2 takes milliseconds, which every query would otherwise pay at start-up.
file(GLOB git_sources CONFIGURE_DEPENDS *.cpp)
add_executable(irlog-git ${git_sources})
target_link_libraries(irlog-git PRIVATE irlog_library PkgConfig::git2 PkgConfig::crypto ZLIB::ZLIB)
set_target_properties(irlog-git PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_dependencies(irlog irlog-git)
