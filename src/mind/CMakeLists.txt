file(GLOB sources CONFIGURE_DEPENDS *.cpp declared/*.cpp)
tenet_library(mind SOURCES ${sources} USES tenet_compile tenet_reconsider)
