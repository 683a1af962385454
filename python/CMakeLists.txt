# The Python package. `tenet_python` leaves it importable in this folder of the build, and `wheel`
# packs it into dist/ with the command.

find_package(Python3 3.11 COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG QUIET)
if(NOT Python3_FOUND OR NOT pybind11_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.11 or later with its headers, and pybind11. "
                      "On Debian: apt-get install python3-dev pybind11-dev")
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/tenet)
Python3_add_library(tenet_python MODULE WITH_SOABI
  native/artifacts.cpp native/callbacks.cpp native/host.cpp native/module.cpp native/terms.cpp)
target_link_libraries(tenet_python PRIVATE Tenet::tenet pybind11::headers)
# Most of the time to compile a file goes on pybind11, so they are compiled as one.
set_target_properties(tenet_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}
  EXCLUDE_FROM_ALL ON
  UNITY_BUILD ON
  INTERPROCEDURAL_OPTIMIZATION OFF
  CXX_VISIBILITY_PRESET hidden)
target_compile_options(tenet_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_options(tenet_python PRIVATE $<$<CONFIG:Release>:-s> LINKER:--exclude-libs,ALL)

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tenet/*.py)
file(MAKE_DIRECTORY ${package}/artifact ${package}/environment)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
endforeach()

add_custom_target(wheel
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/backend/tenet_build.py
          $<TARGET_FILE:tenet_python> $<TARGET_FILE:tenet> ${PROJECT_BINARY_DIR}/dist
  DEPENDS tenet_python tenet
  VERBATIM)
