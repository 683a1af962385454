if(TENET_CORE_ONLY)
  tenet_library(store SOURCES absent.cpp location.cpp USES tenet_schema ${tenet_fmt})
  return()
endif()

find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(utf8cpp REQUIRED)
tenet_find_library(sqlite sqlite3)
# Only the header: the library is loaded when it is needed.
find_path(TENET_LIBPQ_HEADERS libpq-fe.h PATH_SUFFIXES postgresql REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/absent\\.cpp$")
tenet_library(store SOURCES ${sources}
  USES tenet_schema ${tenet_fmt} nlohmann_json::nlohmann_json ${sqlite}
       utf8cpp Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(tenet_store SYSTEM PRIVATE ${TENET_LIBPQ_HEADERS})
