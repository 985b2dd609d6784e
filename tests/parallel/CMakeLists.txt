hailshot_test(parallel OPTIMISED step.cpp collide.cpp)
target_compile_options(test_parallel PRIVATE -O1 -g1 -fsanitize=thread)
target_link_options(test_parallel PRIVATE -fsanitize=thread)
