hailshot_test(draw scenarios.cpp model.cpp outline.cpp)
hailshot_test(draw_optimised OPTIMISED model.cpp)
hailshot_compile_errors(errors.cpp)
