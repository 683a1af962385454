# Profile-guided optimisation. The engine is built twice: once, in a build folder of its own, to
# count what it does while it runs training/, and then with those counts.

function(tenet_compile_engine_with)
  foreach(layer IN LISTS tenet_engine)
    target_compile_options(${layer} PRIVATE ${ARGN} -fprofile-prefix-path=${PROJECT_BINARY_DIR})
  endforeach()
endfunction()

if(TENET_PROFILE_DIR)
  tenet_compile_engine_with(-fprofile-generate=${TENET_PROFILE_DIR} -fprofile-update=single)
  # The counters go in after the early passes, which must be those of the real build. This code runs
  # for seconds, so it does without the later ones, and -flto makes each template's code only once.
  tenet_compile_engine_with(-flto
    --param=inline-unit-growth=0 -fno-inline-functions-called-once -fno-ipa-cp -fno-ipa-sra -fno-ipa-icf
    -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-tree-vectorize
    -fno-gcse -fno-rerun-cse-after-loop -fno-forward-propagate -fno-dse -fno-schedule-insns2)
  target_link_options(tenet_runtime PRIVATE -Wno-stringop-overflow -Wno-stringop-overread)
  get_property(others GLOBAL PROPERTY tenet_layers)
  list(REMOVE_ITEM others ${tenet_engine})
  foreach(layer IN LISTS others)
    target_compile_options(${layer} PRIVATE -O0)
  endforeach()
  add_subdirectory(training)
elseif(TENET_TRAINED AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(profile ${PROJECT_BINARY_DIR}/training/profile)
  set(inherited "")
  foreach(name BUILD_TYPE CXX_COMPILER CXX_COMPILER_LAUNCHER CXX_FLAGS UNITY_BUILD UNITY_BUILD_BATCH_SIZE)
    string(REPLACE ";" "|" value "${CMAKE_${name}}")
    list(APPEND inherited -DCMAKE_${name}=${value})
  endforeach()

  include(ExternalProject)
  ExternalProject_Add(training
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    PREFIX training
    LIST_SEPARATOR |
    CMAKE_ARGS --fresh ${inherited} -DTENET_PROFILE_DIR=${profile} -DTENET_CORE_ONLY=ON --log-level=WARNING
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target training
    BUILD_ALWAYS ON
    USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")
  foreach(layer IN LISTS tenet_engine)
    add_dependencies(${layer} training)
  endforeach()
  # What the training never ran is compiled as usual, rather than for size.
  tenet_compile_engine_with(-fprofile-use=${profile} -fprofile-partial-training -Wno-missing-profile)
endif()
