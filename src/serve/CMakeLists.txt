tenet_find_library(BOOST_URL_LIBRARY boost_url)

# Beast takes long to compile, so it is kept out of the batches that change more often.
tenet_library(network SOURCES http.cpp network.cpp USES tenet_json tenet_runtime ${BOOST_URL_LIBRARY})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(network|http)\\.cpp$")
tenet_library(serve SOURCES ${sources} USES tenet_network tenet_why tenet_cluster)
