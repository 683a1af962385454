set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-add would make arithmetic differ between processors.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Across files, g++ 12 sees overflows in std::string that cannot happen.
  add_link_options(-Wno-stringop-overflow -Wno-stringop-overread)
endif()
if(TENET_WERROR)
  add_compile_options(-Werror)
endif()
if(TENET_SANITIZE OR TENET_FUZZ)
  add_compile_definitions(TENET_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(TENET_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

set(tenet_engine tenet_term tenet_syntax tenet_compile tenet_mind tenet_builtins tenet_world tenet_runtime)

# Defines the layer tenet_NAME.
function(tenet_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(tenet_${name} STATIC ${arg_SOURCES})
  target_include_directories(tenet_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(tenet_${name} PUBLIC ${arg_USES})
  if(TENET_QUICK AND NOT tenet_${name} IN_LIST tenet_engine AND NOT name MATCHES "^(lab|tileworld|reconsider)$")
    target_compile_options(tenet_${name} PRIVATE -O0)
  endif()
endfunction()

# Each shared library adds to the start-up time of the command, so archives come first.
function(tenet_find_archive variable name)
  find_library(${variable} NAMES lib${name}.a ${name} REQUIRED)
endfunction()
