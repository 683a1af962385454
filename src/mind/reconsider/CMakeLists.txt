file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(reconsider SOURCES ${sources} USES ${tenet_fmt})
