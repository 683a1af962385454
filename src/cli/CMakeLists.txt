find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tenet ${sources})
target_link_libraries(tenet PRIVATE tenet_runtime CLI11::CLI11)
foreach(layer check why testing repl profile lab serve)
  if(TARGET tenet_${layer})
    target_link_libraries(tenet PRIVATE tenet_${layer})
  endif()
endforeach()
if(NOT TENET_SANITIZE AND NOT TENET_FUZZ)
  # Loading the C++ library takes longer than a small program takes to run.
  target_link_options(tenet PRIVATE -static-libstdc++ -static-libgcc)
endif()
