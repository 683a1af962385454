if(TENET_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)
tenet_precompile(tenet_test_headers HEADERS <gmock/gmock.h> USES GTest::gmock)

# Makes FOLDER_tests of the sources in unit/FOLDER.
function(tenet_tests folder layer)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE tenet_${layer} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE TENET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  tenet_use_precompiled(${folder}_tests tenet_test_headers)
endfunction()

foreach(layer reconsider tileworld lab term syntax compile json check runtime replay verify)
  tenet_tests(${layer} ${layer})
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST)
endforeach()
foreach(folder threads durable society)
  tenet_tests(${folder} runtime)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder})
endforeach()

# One process runs them all, so that they share a PostgreSQL server.
tenet_tests(store store)
add_test(NAME store COMMAND store_tests)
