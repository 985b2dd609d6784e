find_package(TBB REQUIRED)
add_executable(parallel main.cpp)
target_link_libraries(parallel PRIVATE hailshot_strict TBB::tbb)

if(HAILSHOT_TESTS)
  add_test(NAME example.parallel COMMAND parallel)
endif()
