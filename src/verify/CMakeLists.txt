find_package(nlohmann_json 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(verify SOURCES ${sources} USES tenet_replay nlohmann_json::nlohmann_json)
