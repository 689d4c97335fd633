find_program(NPM npm REQUIRED)

# Debian has a pkg-config file for cpp-httplib, and its own build installs a CMake package.
pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  set(_httplib_target PkgConfig::httplib)
else()
  find_package(httplib REQUIRED)
  set(_httplib_target httplib::httplib)
endif()

set(_web "${CMAKE_CURRENT_SOURCE_DIR}/web")
set(_installed "${_web}/node_modules/.package-lock.json")
add_custom_command(
  OUTPUT "${_installed}"
  COMMAND "${NPM}" ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS "${_web}/package-lock.json"
  WORKING_DIRECTORY "${_web}"
  COMMENT "Installing the viewer's npm packages"
  VERBATIM)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/src/*)
set(_bundle "${CMAKE_CURRENT_BINARY_DIR}/viewer.js" "${CMAKE_CURRENT_BINARY_DIR}/viewer.css")
add_custom_command(
  OUTPUT ${_bundle}
  COMMAND "${NPM}" run --silent bundle -- "--outdir=${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS "${_installed}" "${_web}/package.json" "${_web}/tsconfig.json" ${web_sources}
  WORKING_DIRECTORY "${_web}"
  COMMENT "Bundling the viewer"
  VERBATIM)

add_library(irlog_viewer STATIC function_part.cpp lineage_part.cpp page.cpp part.cpp printed_code.cpp
                                report_parts.cpp run_parts.cpp source_files.cpp versus_part.cpp)
target_link_libraries(irlog_viewer PUBLIC irlog_library PRIVATE ZLIB::ZLIB Threads::Threads)
irlog_embed(irlog_viewer viewer_files ${_bundle})

# cpp-httplib loads OpenSSL, which every query would otherwise pay for at start-up.
add_executable(irlog-view server.cpp server_main.cpp)
target_link_libraries(irlog-view PRIVATE irlog_viewer ${_httplib_target} Threads::Threads)
set_target_properties(irlog-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

target_link_libraries(irlog PRIVATE irlog_viewer)
add_dependencies(irlog irlog-view)
