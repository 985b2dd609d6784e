hailshot_test(collision numbers.cpp geometry.cpp scenarios.cpp rules.cpp walls.cpp)
hailshot_test(collision_model model.cpp)
hailshot_test(collision_vectorised OPTIMISED model.cpp)
hailshot_compile_errors(compile_errors.cpp)
