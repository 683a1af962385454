add_executable(rewind rewind.cpp)
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  # The engine as the command has it.
  target_link_libraries(rewind PRIVATE Tenet::tenet)
endif()
target_link_libraries(rewind PRIVATE tenet_replay)
