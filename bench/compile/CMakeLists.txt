find_package(EnTT QUIET HINTS ${PROJECT_SOURCE_DIR}/build/conda/entt)
set(includes "-I${PROJECT_SOURCE_DIR}/include")
if(EnTT_FOUND)
  set(includes "${includes}' '-I$<JOIN:$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>,' '-I>")
endif()

hailshot_bench(compile compile.cpp)
target_compile_definitions(bench_compile PRIVATE HAVE_ENTT=$<BOOL:${EnTT_FOUND}>
  "COMPILE=\"'${CMAKE_CXX_COMPILER}' -std=c++20 -c -o /dev/null '${includes}' '${CMAKE_CURRENT_SOURCE_DIR}/game.cpp'\"")

add_library(compiled_game OBJECT EXCLUDE_FROM_ALL game.cpp)  # For clang-tidy.
target_link_libraries(compiled_game PRIVATE hailshot_strict)
