hailshot_test(profile timers.cpp)
