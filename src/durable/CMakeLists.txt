# A store needs only the tables, and none of the engine.
tenet_library(schema SOURCES schema.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/schema.cpp$")
tenet_library(durable SOURCES ${sources} USES tenet_schema tenet_world tenet_json)
