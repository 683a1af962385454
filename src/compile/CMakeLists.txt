file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(compile SOURCES ${sources} USES tenet_syntax ${tenet_fmt})
