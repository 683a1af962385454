find_package(nlohmann_json 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp mdp/*.cpp tileworld/experiment*.cpp)
tenet_library(lab
  SOURCES ${sources}
  USES tenet_runtime tenet_reconsider tenet_tileworld nlohmann_json::nlohmann_json)
add_subdirectory(tileworld)
