file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(world SOURCES ${sources} USES tenet_society)
