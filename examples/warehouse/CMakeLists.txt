cmake_minimum_required(VERSION 3.25)
project(Warehouse LANGUAGES CXX)

if(NOT TARGET Tenet::tenet)
  find_package(Tenet REQUIRED)
endif()
add_executable(warehouse floor.cpp main.cpp)
target_link_libraries(warehouse PRIVATE Tenet::tenet)
