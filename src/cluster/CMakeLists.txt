file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(cluster SOURCES ${sources} USES tenet_runtime)
