find_package(Threads REQUIRED)

tenet_library(runtime
  SOURCES actions.cpp custody.cpp diagnostics.cpp disk.cpp notes.cpp rehearsal.cpp portrait.cpp runtime.cpp
          services.cpp sources.cpp thread_crew.cpp world.cpp
  USES tenet_durable tenet_store tenet_builtins tenet_connect Threads::Threads)
target_include_directories(tenet_runtime PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(tenet_runtime PRIVATE TENET_VERSION="${PROJECT_VERSION}")
add_library(Tenet::tenet ALIAS tenet_runtime)
