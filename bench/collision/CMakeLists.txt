find_package(Boost REQUIRED)
find_package(box2d REQUIRED)

add_library(collision_peers OBJECT peers.cpp scenes.cpp)
target_link_libraries(collision_peers PRIVATE bench_support)

hailshot_bench(collision grid.cpp horde.cpp single.cpp trees.cpp)
target_link_libraries(bench_collision PRIVATE collision_peers Boost::headers box2d::box2d)
set_source_files_properties(grid.cpp PROPERTIES COMPILE_OPTIONS "${HAILSHOT_NO_VECTORISER}")

hailshot_bench(collision_standard standard.cpp)
target_link_libraries(bench_collision_standard PRIVATE collision_peers)
target_compile_options(bench_collision_standard PRIVATE ${HAILSHOT_STANDARD_CXX})
