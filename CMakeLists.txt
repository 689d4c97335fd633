cmake_minimum_required(VERSION 3.20)
project(irlog VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(IRLOG_TESTS "Build the unit tests" ON)
option(IRLOG_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${IRLOG_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(cbor REQUIRED IMPORTED_TARGET libcbor)
pkg_check_modules(xxhash REQUIRED libxxhash)
find_library(iberty_library iberty REQUIRED)

include(cmake/Embed.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(view|git|compilers/preload|compilers/[a-z]+/probe)/")
add_library(irlog_library STATIC ${library_sources})
set_target_properties(irlog_library PROPERTIES OUTPUT_NAME irlog)
target_include_directories(irlog_library PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
target_include_directories(irlog_library SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_link_libraries(irlog_library PUBLIC fmt::fmt)
target_link_libraries(irlog_library PRIVATE ${iberty_library})
target_link_libraries(irlog_library PRIVATE PkgConfig::zstd PkgConfig::md PkgConfig::cbor simdjson::simdjson
                                            Threads::Threads)

add_library(irlog_preload MODULE src/compilers/preload/library.cpp)
target_compile_options(irlog_preload PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(irlog_preload PRIVATE -s -fno-sanitize=all LINKER:--as-needed)
irlog_embed(irlog_library preload_library "$<TARGET_FILE:irlog_preload>")

file(GLOB probe_folders CONFIGURE_DEPENDS src/compilers/*/probe)
foreach(folder IN LISTS probe_folders)
  cmake_path(GET folder PARENT_PATH _compiler)
  cmake_path(GET _compiler FILENAME _compiler)
  file(GLOB probe_sources CONFIGURE_DEPENDS "${folder}/*")
  irlog_embed(irlog_library ${_compiler}_probe_sources ${probe_sources})
endforeach()

file(GLOB command_sources CONFIGURE_DEPENDS cmd/irlog/*.cpp)
add_executable(irlog ${command_sources})
target_compile_definitions(irlog PRIVATE IRLOG_VERSION="${PROJECT_VERSION}")
target_link_libraries(irlog PRIVATE irlog_library CLI11::CLI11)

add_subdirectory(src/git)
add_subdirectory(src/view)

include(cmake/Install.cmake)

if(IRLOG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
