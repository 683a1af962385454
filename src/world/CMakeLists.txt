tenet_library(world SOURCES blocked.cpp population.cpp requests.cpp rounds.cpp sharing.cpp USES tenet_mind)
