tenet_library(profile SOURCES profiler.cpp report.cpp USES tenet_runtime)
