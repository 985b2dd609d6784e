find_package(EnTT QUIET HINTS ${PROJECT_SOURCE_DIR}/build/conda/entt)
find_path(PLF_COLONY_INCLUDE_DIR plf_colony.h REQUIRED)

foreach(name frame handles lessons)
  hailshot_bench(${name} ${name}.cpp)
  target_include_directories(bench_${name} SYSTEM PRIVATE ${PLF_COLONY_INCLUDE_DIR})
  target_compile_definitions(bench_${name} PRIVATE HAVE_ENTT=$<BOOL:${EnTT_FOUND}>)
  target_link_libraries(bench_${name} PRIVATE $<TARGET_NAME_IF_EXISTS:EnTT::EnTT>)
endforeach()
