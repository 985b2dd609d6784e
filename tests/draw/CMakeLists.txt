hailshot_test(draw scenarios.cpp model.cpp outline.cpp)
hailshot_test(draw_optimised OPTIMISED model.cpp)
hailshot_compile_errors(errors.cpp)

# The loop that runs the user's look is the only one in sources.hpp that g++ can vectorise.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  add_test(NAME draw_vectorised
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -O2 -I${PROJECT_SOURCE_DIR}/include -fopt-info-vec-optimized
                   -S -o - ${CMAKE_CURRENT_SOURCE_DIR}/vectorised.cpp)
  set_tests_properties(draw_vectorised PROPERTIES
                       PASS_REGULAR_EXPRESSION "sources.hpp[0-9:]+ optimized: loop vectorized using 64 byte"
                       FAIL_REGULAR_EXPRESSION "call\t[^\n]*(bit_cast|(signs|look_up|compress)_avx512)")
endif()
add_library(draw_vectorised OBJECT EXCLUDE_FROM_ALL vectorised.cpp)  # For clang-tidy.
target_link_libraries(draw_vectorised PRIVATE hailshot_strict)
