file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(pddl SOURCES ${sources} USES tenet_runtime)
