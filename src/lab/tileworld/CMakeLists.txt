tenet_library(tileworld SOURCES angel.cpp simulation.cpp terrain.cpp
  USES tenet_reconsider Boost::headers)
target_sources(tenet_lab PRIVATE environment.cpp figures.cpp)
