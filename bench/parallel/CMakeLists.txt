find_package(TBB REQUIRED)
hailshot_bench(parallel two_cores.cpp)
target_link_libraries(bench_parallel PRIVATE TBB::tbb)
