hailshot_test(motion movers.cpp patterns.cpp groups.cpp steering.cpp replay.cpp)
