if(TENET_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)
if(TENET_QUICK)
  add_compile_options(-O0)
endif()

# One executable per folder of unit/, linked against the layer of the same name.
foreach(layer reconsider tileworld lab term syntax compile json check runtime)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE tenet_${layer} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${layer}_tests PRIVATE TENET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST)
endforeach()

add_executable(threads_tests unit/threads/threads_test.cpp)
target_link_libraries(threads_tests PRIVATE tenet_runtime GTest::gmock GTest::gtest_main)
gtest_discover_tests(threads_tests DISCOVERY_MODE PRE_TEST)

# One process runs them all, so that they share a PostgreSQL server.
file(GLOB sources CONFIGURE_DEPENDS unit/store/*.cpp)
add_executable(store_tests ${sources})
target_link_libraries(store_tests PRIVATE tenet_store GTest::gmock GTest::gtest_main)
target_compile_definitions(store_tests PRIVATE TENET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME store COMMAND store_tests)

file(GLOB sources CONFIGURE_DEPENDS unit/durable/*.cpp)
add_executable(durable_tests ${sources})
target_link_libraries(durable_tests PRIVATE tenet_runtime GTest::gmock GTest::gtest_main)
target_compile_definitions(durable_tests PRIVATE TENET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(durable_tests DISCOVERY_MODE PRE_TEST)
