# Run one as: bin/fuzz_asl -dict=tests/fuzz/source.dict -max_len=4096 NEW_FOLDER tests/scripts
foreach(format asl mas2j)
  add_executable(fuzz_${format} ${format}.cpp)
  target_include_directories(fuzz_${format} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${format} PRIVATE tenet_compile)
  target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
endforeach()
