# Only the header: the library is loaded when it is needed.
find_path(TENET_LIBNATS_HEADERS nats/nats.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(cluster_net SOURCES ${sources} USES tenet_runtime ${CMAKE_DL_LIBS})
target_include_directories(tenet_cluster_net SYSTEM PRIVATE ${TENET_LIBNATS_HEADERS})
