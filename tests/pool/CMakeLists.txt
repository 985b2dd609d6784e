hailshot_test(pool PLAIN scenarios.cpp interface.cpp)
hailshot_test(pool_model model.cpp wide.cpp)
hailshot_test(pool_optimised OPTIMISED paths.cpp wide.cpp)
hailshot_compile_errors(compile_errors.cpp)

if(MSVC)
  return()
endif()

# The auto-vectorised loops under clang's sanitizers, and with nothing but the include path, so that the compiler may
# fuse multiply-adds. Every path must still give the plain loop's bits.
add_executable(test_pool_no_flags paths.cpp $<TARGET_OBJECTS:test_support>)
target_compile_features(test_pool_no_flags PRIVATE cxx_std_20)
target_include_directories(test_pool_no_flags PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_compile_options(test_pool_no_flags PRIVATE -include ${PROJECT_SOURCE_DIR}/tests/support/hooks.hpp)
target_link_libraries(test_pool_no_flags PRIVATE doctest::doctest $<$<CXX_COMPILER_ID:Clang>:hailshot_sanitized>)
add_test(NAME pool_no_flags COMMAND test_pool_no_flags)
