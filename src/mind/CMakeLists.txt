file(GLOB sources CONFIGURE_DEPENDS *.cpp declared/*.cpp choice/*.cpp)
tenet_library(mind SOURCES ${sources} USES tenet_compile tenet_reconsider)

# The VM's loop is compiled alone, and so that its jumps stay apart and its state in registers.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(machine.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fira-region=one")
endif()
