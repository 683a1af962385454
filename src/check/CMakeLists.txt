find_package(nlohmann_json 3 REQUIRED)

tenet_library(check
  SOURCES cast.cpp check.cpp facts.cpp output.cpp predicates.cpp references.cpp shadowing.cpp
          variables.cpp walker.cpp
  USES tenet_runtime nlohmann_json::nlohmann_json)
