# Only their headers: libcurl is loaded on first use, and toml++ is compiled into settings.cpp.
pkg_check_modules(CURL REQUIRED libcurl>=7.87)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(connect SOURCES ${sources}
  USES tenet_json tenet_store Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(tenet_connect SYSTEM PRIVATE ${CURL_INCLUDE_DIRS} ${TOML_INCLUDE_DIR})
target_compile_definitions(tenet_connect PRIVATE TENET_VERSION="${PROJECT_VERSION}")
set_source_files_properties(settings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
