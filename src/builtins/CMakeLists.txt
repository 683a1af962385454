pkg_check_modules(PCRE2 REQUIRED libpcre2-8)
find_package(utf8cpp REQUIRED)
tenet_find_archive(PCRE2_ARCHIVE pcre2-8)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(builtins SOURCES ${sources} USES tenet_mind utf8cpp ${PCRE2_ARCHIVE})
target_compile_definitions(tenet_builtins PRIVATE TENET_VERSION="${PROJECT_VERSION}")
