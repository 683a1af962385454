cmake_minimum_required(VERSION 3.25)
project(Tenet VERSION 0.1.0 DESCRIPTION "A runtime for belief-desire-intention agents" LANGUAGES CXX)

include(CMakeDependentOption)
option(TENET_CORE_ONLY "Leave out stores and connectors, and the libraries that they need" OFF)
cmake_dependent_option(TENET_COMMAND "Build the command as well as the library"
  ${PROJECT_IS_TOP_LEVEL} "NOT TENET_CORE_ONLY" OFF)
option(TENET_PYTHON "Build the Python module" OFF)
option(TENET_TESTS "Build the tests" OFF)
cmake_dependent_option(TENET_INSTALL "Give `cmake --install` its rules"
  ${PROJECT_IS_TOP_LEVEL} "NOT TENET_TESTS" OFF)
option(TENET_TRAINED "Optimise with a profile of the program in training/ (needs g++)" OFF)
option(TENET_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TENET_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(TENET_QUICK "Precompile headers, and optimise only what the tests spend their time in" OFF)
option(TENET_WERROR "Treat the warnings of g++ 12 and Clang 19 as errors" OFF)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)

include(cmake/Settings.cmake)

# Each layer depends only on those before it. These make the library.
foreach(layer mind/reconsider term syntax compile json mind builtins world durable store connect runtime)
  add_subdirectory(src/${layer})
endforeach()
include(cmake/Library.cmake)

if(TENET_COMMAND)
  foreach(layer check why testing repl profile lab serve cli)
    add_subdirectory(src/${layer})
  endforeach()
endif()
include(cmake/Training.cmake)

if(TENET_PYTHON)
  add_subdirectory(python)
endif()
if(TENET_INSTALL)
  include(cmake/Install.cmake)
endif()
if(TENET_TESTS OR TENET_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
