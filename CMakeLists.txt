cmake_minimum_required(VERSION 3.25)
project(Tenet VERSION 0.1.0 DESCRIPTION "A runtime for belief-desire-intention agents" LANGUAGES CXX)

option(TENET_TESTS "Build the tests" OFF)
option(TENET_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TENET_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(TENET_TRAINED "Optimise with a profile of the program in training/ (needs g++)" OFF)
option(TENET_QUICK "Leave all but the engine and the lab unoptimised, which compiles sooner" OFF)
option(TENET_WERROR "Treat warnings as errors" OFF)

include(cmake/Settings.cmake)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)

# Each layer depends only on those before it.
foreach(layer mind/reconsider term syntax compile json mind builtins world durable store connect runtime check why testing repl profile lab serve cli)
  add_subdirectory(src/${layer})
endforeach()
include(cmake/Training.cmake)

if(TENET_TESTS OR TENET_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
