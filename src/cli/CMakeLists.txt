find_package(CLI11 REQUIRED)

tenet_embed(${CMAKE_CURRENT_BINARY_DIR}/new_project.inc ${CMAKE_CURRENT_SOURCE_DIR}/new_project *)
tenet_embed(${CMAKE_CURRENT_BINARY_DIR}/completion_scripts.inc ${PROJECT_SOURCE_DIR}/packaging/completion *)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tenet ${sources})
set_target_properties(tenet PROPERTIES TENET_PREFERS_ARCHIVES ON)
target_include_directories(tenet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
tenet_use_precompiled(tenet tenet_headers)
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  # It comes first, so that the linker takes nothing from the layers that it was made of.
  target_link_libraries(tenet PRIVATE Tenet::tenet)
endif()
target_link_libraries(tenet PRIVATE tenet_runtime CLI11::CLI11)
foreach(layer check why replay verify testing repl profile lab pddl cluster_net serve inspect)
  if(TARGET tenet_${layer})
    target_link_libraries(tenet PRIVATE tenet_${layer})
  endif()
endforeach()
if(NOT TENET_SANITIZE AND NOT TENET_FUZZ)
  # Loading the C++ library takes longer than a small program takes to run.
  target_link_options(tenet PRIVATE -static-libstdc++ -static-libgcc)
endif()
