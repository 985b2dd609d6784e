hailshot_test(math math.cpp)
