find_package(utf8cpp REQUIRED)
tenet_find_library(pcre2 pcre2-8)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(builtins SOURCES ${sources} USES tenet_society utf8cpp ${pcre2})
target_compile_definitions(tenet_builtins PRIVATE TENET_VERSION="${PROJECT_VERSION}")
