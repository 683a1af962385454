tenet_find_archive(BOOST_URL_LIBRARY boost_url)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(serve SOURCES ${sources} USES tenet_json tenet_why ${BOOST_URL_LIBRARY})
# Beast takes long to compile, and rarely has to be compiled again.
set_source_files_properties(network.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
