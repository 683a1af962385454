find_package(nlohmann_json 3 REQUIRED)

tenet_library(why
  SOURCES causes.cpp conditions.cpp final_beliefs.cpp narrator.cpp outline.cpp output.cpp
          question.cpp sources.cpp standing.cpp stored.cpp
          topics.cpp trace.cpp why.cpp why_not.cpp wording.cpp writer.cpp
  USES tenet_runtime tenet_store nlohmann_json::nlohmann_json)
