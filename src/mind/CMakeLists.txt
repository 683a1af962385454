file(GLOB sources CONFIGURE_DEPENDS *.cpp declared/*.cpp)
tenet_library(mind SOURCES ${sources} USES tenet_compile tenet_reconsider)

# A file that defines the VM's loop has to be compiled alone, and so that its jumps stay apart.
set_source_files_properties(machine.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fira-region=one>")
