add_executable(round_trip round_trip.cpp)
target_link_libraries(round_trip PRIVATE Tenet::tenet)
