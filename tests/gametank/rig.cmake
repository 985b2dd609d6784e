# The kernels' test ROM, and the benchmark in cycles, which both the tests and the benchmarks build.
include_guard(GLOBAL)
include(${PROJECT_SOURCE_DIR}/examples/gametank/rom.cmake)

set(test_roms ${CMAKE_CURRENT_LIST_DIR}/rom)
gametank_rom(kernels SOURCES ${test_roms}/idle.c ${test_roms}/kernels.c)
gametank_rom(peers SOURCES ${test_roms}/idle.c ${test_roms}/peers.c)

add_executable(bench_gametank ${PROJECT_SOURCE_DIR}/bench/gametank/cycles.cpp)
target_link_libraries(bench_gametank PRIVATE gametank_pilot level_maker)
target_compile_definitions(bench_gametank PRIVATE GAMETANK_LEVELS="${PROJECT_SOURCE_DIR}/examples/gametank/levels/")
add_dependencies(bench_gametank kernels_rom peers_rom)
