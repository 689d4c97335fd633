cmake_minimum_required(VERSION 3.20)
project(examples LANGUAGES CXX)

find_package(irlog REQUIRED)

add_executable(toy toy.cpp)
target_link_libraries(toy PRIVATE irlog::irlog)

add_executable(final_authors final_authors.cpp)
target_link_libraries(final_authors PRIVATE irlog::irlog)
