add_executable(trainer trainer.cpp)
target_link_libraries(trainer PRIVATE Tenet::tenet)
target_link_options(trainer PRIVATE -fprofile-generate)

file(GLOB programs CONFIGURE_DEPENDS *.asl *.jcm *.mas2j)
add_custom_command(OUTPUT trained
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${TENET_PROFILE_DIR}
  COMMAND trainer ${CMAKE_CURRENT_SOURCE_DIR}/town.mas2j
  COMMAND ${CMAKE_COMMAND} -E touch trained
  DEPENDS trainer ${programs}
  COMMENT "Running the training program")
add_custom_target(training ALL DEPENDS trained)
