find_package(nlohmann_json 3 REQUIRED)

tenet_library(json
  SOURCES data.cpp mapping.cpp schema.cpp value.cpp
  USES tenet_compile nlohmann_json::nlohmann_json)
