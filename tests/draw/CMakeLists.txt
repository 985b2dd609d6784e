hailshot_test(draw manual.cpp scenarios.cpp model.cpp outline.cpp)
hailshot_test(draw_optimised OPTIMISED model.cpp)
hailshot_compile_errors(errors.cpp)

# The only vector loop in sources.hpp runs the user's look, and the one in records.hpp the record function.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  foreach(stage sources records)
    add_test(NAME draw_vectorised.${stage}
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -O2 -I${PROJECT_SOURCE_DIR}/include -fopt-info-vec-optimized
                     -S -o - ${CMAKE_CURRENT_SOURCE_DIR}/vectorised.cpp)
    set_tests_properties(draw_vectorised.${stage} PROPERTIES
                         PASS_REGULAR_EXPRESSION "${stage}.hpp[0-9:]+ optimized: loop vectorized using 64 byte"
                         FAIL_REGULAR_EXPRESSION "call\t[^\n]*(bit_cast|(signs|look_up|compress)_avx512)")
  endforeach()
endif()
add_library(draw_vectorised OBJECT EXCLUDE_FROM_ALL vectorised.cpp)  # For clang-tidy.
target_link_libraries(draw_vectorised PRIVATE hailshot_strict)
