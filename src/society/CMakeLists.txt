tenet_find_library(pugixml pugixml)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(society SOURCES ${sources} USES tenet_mind ${pugixml})
