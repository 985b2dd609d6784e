find_package(Boost REQUIRED)
find_package(box2d REQUIRED)

hailshot_bench(collision scenes.cpp pairs.cpp queries.cpp single.cpp survey.cpp trees.cpp)
target_link_libraries(bench_collision PRIVATE Boost::headers box2d::box2d)
