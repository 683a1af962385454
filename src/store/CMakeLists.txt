find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(utf8cpp REQUIRED)
tenet_find_archive(SQLITE_ARCHIVE sqlite3)
# Only the header: the library is loaded when it is needed.
find_path(LIBPQ_HEADERS libpq-fe.h PATH_SUFFIXES postgresql REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(store SOURCES ${sources}
  USES tenet_schema fmt::fmt-header-only nlohmann_json::nlohmann_json ${SQLITE_ARCHIVE}
       utf8cpp Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(tenet_store SYSTEM PRIVATE ${LIBPQ_HEADERS})
