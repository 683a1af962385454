# Tenet::tenet is libtenet.a: the layers that have been defined so far, behind include/tenet.

block(PROPAGATE tenet_installed_flags)
get_property(layers GLOBAL PROPERTY tenet_layers)
set(objects "")
set(needs "")
foreach(layer IN LISTS layers)
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  get_target_property(used ${layer} LINK_LIBRARIES)
  list(APPEND needs ${used})
endforeach()
list(FILTER needs INCLUDE REGEX "^tenet_needs_")
list(REMOVE_DUPLICATES needs)

# Optimising across files is the slowest step of a build, so it is done once. It leaves one object
# of plain machine code, which the command, the Python module and users' programs all link.
if((CMAKE_INTERPROCEDURAL_OPTIMIZATION OR TENET_PROFILE_DIR) AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_custom_command(OUTPUT tenet.o
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -flto -flto-partition=none -flinker-output=nolto-rel
            $<TARGET_PROPERTY:tenet_runtime,LINK_OPTIONS> ${objects} -o tenet.o
    DEPENDS ${layers}
    COMMENT "Optimising the library as a whole"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${PROJECT_BINARY_DIR}/tenet.o)
endif()

add_library(tenet_archive STATIC ${objects})
add_library(Tenet::tenet ALIAS tenet_archive)
set_target_properties(tenet_archive PROPERTIES
  OUTPUT_NAME tenet
  EXPORT_NAME tenet
  LINKER_LANGUAGE CXX
  INTERPROCEDURAL_OPTIMIZATION OFF
  EXCLUDE_FROM_ALL ${TENET_TESTS})
target_compile_features(tenet_archive INTERFACE cxx_std_20)
target_include_directories(tenet_archive INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

set(tenet_installed_flags "")
foreach(need IN LISTS needs)
  get_target_property(flag ${need} TENET_INSTALLED_FLAG)
  list(APPEND tenet_installed_flags ${flag})
  target_link_libraries(tenet_archive INTERFACE $<BUILD_INTERFACE:${need}> $<INSTALL_INTERFACE:${flag}>)
endforeach()
target_link_libraries(tenet_archive INTERFACE -pthread -ldl)
list(APPEND tenet_installed_flags -pthread -ldl)
endblock()
