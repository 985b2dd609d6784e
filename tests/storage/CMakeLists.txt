hailshot_test(storage table.cpp hash.cpp)
