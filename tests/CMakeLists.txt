find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(irlog_tests history_builder.cpp random_history.cpp ingest/snapshot_text.cpp ${test_sources})
target_include_directories(irlog_tests PRIVATE .)
target_compile_definitions(irlog_tests PRIVATE IRLOG_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(irlog_tests PRIVATE irlog_library)
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(irlog_tests PRIVATE catch2_main.cpp)
  target_link_libraries(irlog_tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(irlog_tests PRIVATE Catch2::Catch2WithMain)
endif()
# Optimising the tests would take longer than running them.
target_compile_options(irlog_tests PRIVATE -O0)
add_test(NAME unit COMMAND irlog_tests)

add_executable(write_probe_sources compilers/go/write_probe_sources.cpp)
target_link_libraries(write_probe_sources PRIVATE irlog_library)
