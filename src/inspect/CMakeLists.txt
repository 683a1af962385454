tenet_embed(${CMAKE_CURRENT_BINARY_DIR}/page_files.inc ${PROJECT_SOURCE_DIR}/web/page *)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(inspect SOURCES ${sources} USES tenet_serve tenet_replay)
target_include_directories(tenet_inspect PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# So that an edit of the page compiles one small file.
set_source_files_properties(page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
