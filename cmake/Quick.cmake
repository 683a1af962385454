# TENET_QUICK makes the least of the time to build the tests and run them. The headers that most
# sources read are compiled once, which hides a missing #include until the release build. Only the
# layers that the tests spend their time in are optimised.

# Compiling fmt anew in each layer makes a sixth of all the code. What is shipped does that, so as
# not to need the shared library.
if(TENET_QUICK)
  set(tenet_fmt fmt::fmt)
else()
  set(tenet_fmt fmt::fmt-header-only)
endif()

# Defines a target that only holds the precompiled form of HEADERS, which are found through USES.
function(tenet_precompile name)
  if(NOT TENET_QUICK)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;USES;OPTIONS")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  add_dependencies(tenet_precompiled ${name})
  target_link_libraries(${name} PRIVATE ${tenet_fmt} Boost::headers ${arg_USES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory> <mutex>
    <optional> <random> <ranges> <set> <span> <sstream> <thread> <unordered_map> <variant>
    <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp>
    <fmt/format.h> <nlohmann/json.hpp> ${arg_HEADERS})
endfunction()

function(tenet_use_precompiled target holder)
  if(NOT TENET_QUICK)
    return()
  endif()
  if(target MATCHES "^tenet_(term|syntax|compile|mind|world|lab|tileworld|reconsider)$")
    # With the instruction selector of -O0, which is much quicker.
    target_compile_options(${target} PRIVATE -O1 "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -fast-isel>")
    set(holder tenet_optimised_headers)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()

if(TENET_QUICK)
  add_custom_target(tenet_precompiled)
endif()
tenet_precompile(tenet_headers)
tenet_precompile(tenet_optimised_headers OPTIONS -O1)
