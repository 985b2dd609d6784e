hailshot_test(numbers numbers.cpp)
