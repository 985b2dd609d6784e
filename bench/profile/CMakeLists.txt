hailshot_bench(profile timers.cpp)
