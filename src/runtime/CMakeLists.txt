find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenet_library(runtime SOURCES ${sources}
  USES tenet_durable tenet_foresight tenet_store tenet_builtins tenet_connect Threads::Threads)
target_include_directories(tenet_runtime PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(tenet_runtime PRIVATE TENET_VERSION="${PROJECT_VERSION}")
