# Read by find_package(Tenet). It defines the target Tenet::tenet.
include(${CMAKE_CURRENT_LIST_DIR}/TenetTargets.cmake)
