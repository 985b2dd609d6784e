add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE hailshot_strict)

if(HAILSHOT_TESTS)
  add_test(NAME example.minimal COMMAND minimal)
  set_tests_properties(example.minimal PROPERTIES PASS_REGULAR_EXPRESSION "^slow is at y = 80\nfast has left\n$")
endif()
