find_package(SDL2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_gles REQUIRED IMPORTED_TARGET glesv2)

hailshot_bench(draw quads.cpp upload.cpp)
target_include_directories(bench_draw PRIVATE ${PROJECT_SOURCE_DIR}/examples/desktop ${PROJECT_SOURCE_DIR}/tests/desktop)
target_link_libraries(bench_draw PRIVATE SDL2::SDL2 PkgConfig::bench_gles)
target_compile_options(bench_draw PRIVATE ${HAILSHOT_NO_VECTORISER})  # It slows the peers that turn their quads.
