hailshot_bench(motion main.cpp movers.cpp firing.cpp groups.cpp crowd.cpp steering.cpp snapshots.cpp survey.cpp maths.cpp)
