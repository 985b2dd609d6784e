add_executable(migration main.cpp)
target_link_libraries(migration PRIVATE hailshot_strict)

if(HAILSHOT_TESTS)
  add_test(NAME example.migration COMMAND migration)
endif()
