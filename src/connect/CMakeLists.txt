# Only its headers: toml++ is compiled into settings.cpp.
find_path(TENET_TOML_HEADERS toml++/toml.h REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(TENET_CORE_ONLY)
  list(FILTER sources EXCLUDE REGEX
    "/(chat|connector|curl|purse|(http|llm|mcp)_[a-z_]+|sql_(connector|pool))\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/absent\\.cpp$")
  # Only its headers: the library is loaded on first use.
  pkg_check_modules(TENET_CURL REQUIRED libcurl>=7.87)
endif()
tenet_library(connect SOURCES ${sources}
  USES tenet_json tenet_store Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(tenet_connect SYSTEM PRIVATE ${TENET_CURL_INCLUDE_DIRS} ${TENET_TOML_HEADERS})
target_compile_definitions(tenet_connect PRIVATE TENET_VERSION="${PROJECT_VERSION}")
set_source_files_properties(settings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
