find_package(TBB REQUIRED)
hailshot_bench(parallel step.cpp)
target_link_libraries(bench_parallel PRIVATE TBB::tbb)
