tenet_find_library(PUGIXML_LIBRARY pugixml)

tenet_library(testing
  SOURCES discovery.cpp harness.cpp junit.cpp suite.cpp trial.cpp
  USES tenet_runtime ${PUGIXML_LIBRARY})
