file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(term SOURCES ${sources} USES Boost::headers)
