# All of this holds for Tenet's own folders only, and not for a project that includes them.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL)
  # With plain -Wshadow, g++ takes `Op::List` to hide `tenet::List`.
  add_compile_options(-Wall -Wextra -Wshadow$<$<CXX_COMPILER_ID:GNU>:=local> -Wno-missing-field-initializers)
else()
  add_compile_options(-w)
  # Most of the time goes on headers, so sources compile several times as fast in batches.
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)
  endif()
endif()
# A warning that another compiler adds should not keep anybody from building.
if(TENET_WERROR AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 19)\\.")
  add_compile_options(-Werror)
endif()
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Across files, g++ 12 sees overflows in std::string that cannot happen.
  add_link_options(-Wno-stringop-overflow -Wno-stringop-overread)
elseif(PROJECT_IS_TOP_LEVEL)
  # Only g++ can turn such objects into a library that any compiler links. See Library.cmake.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

# Fused multiply-add would make arithmetic differ between processors.
add_compile_options(-ffp-contract=off)
if(NOT TENET_TESTS)
  # The library may end up in a shared object. There, too, it should reach its own functions
  # directly, and the allocator's thread-local state without a call.
  add_compile_options(-fPIC -fvisibility=hidden -ftls-model=initial-exec)
endif()

if(TENET_SANITIZE OR TENET_FUZZ)
  add_compile_definitions(TENET_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # As with g++. It would move every frame to the heap, which slows the tests by up to a half.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize-address-use-after-return=never>)
endif()
if(TENET_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Quick.cmake)

set(tenet_engine tenet_term tenet_syntax tenet_compile tenet_mind tenet_society tenet_builtins tenet_world tenet_runtime)

# Defines the layer tenet_NAME.
function(tenet_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(tenet_${name} STATIC ${arg_SOURCES})
  target_include_directories(tenet_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(tenet_${name} PUBLIC ${arg_USES})
  tenet_use_precompiled(tenet_${name} tenet_headers)
  set_property(GLOBAL APPEND PROPERTY tenet_layers tenet_${name})
endfunction()

# Sets VARIABLE to a target that links libNAME. The command takes the archive, since each shared
# library adds to its start-up time. Any other program takes the shared library: it may use that
# too, and two copies of SQLite in one process undo each other's locks.
function(tenet_find_library variable name)
  set(target tenet_needs_${name})
  set(${variable} ${target} PARENT_SCOPE)
  if(TARGET ${target})
    return()
  endif()
  find_library(TENET_${name}_ARCHIVE NAMES lib${name}.a ${name} REQUIRED)
  find_library(TENET_${name}_SHARED NAMES ${name} REQUIRED)
  add_library(${target} INTERFACE)
  target_link_libraries(${target} INTERFACE
    $<IF:$<BOOL:$<TARGET_PROPERTY:TENET_PREFERS_ARCHIVES>>,${TENET_${name}_ARCHIVE},${TENET_${name}_SHARED}>)

  # The name with a version needs no -dev package where the library is installed.
  file(REAL_PATH ${TENET_${name}_SHARED} file)
  string(REGEX MATCH "lib${name}\\.(so(\\.[0-9]+)?|a)" file ${file})
  set_target_properties(${target} PROPERTIES TENET_INSTALLED_FLAG -l:${file})
endfunction()
