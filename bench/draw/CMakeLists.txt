find_package(SDL2 REQUIRED)
hailshot_bench(draw blit.cpp instances.cpp quads.cpp sdl.cpp survey.cpp)
target_include_directories(bench_draw PRIVATE ${PROJECT_SOURCE_DIR}/examples/desktop)
target_link_libraries(bench_draw PRIVATE SDL2::SDL2)
