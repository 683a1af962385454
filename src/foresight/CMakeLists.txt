file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
tenet_library(foresight SOURCES ${sources} USES tenet_world tenet_json)
