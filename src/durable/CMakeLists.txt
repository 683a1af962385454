# A store needs only the tables, and none of the engine.
tenet_library(schema SOURCES schema.cpp)
