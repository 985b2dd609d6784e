# collision_example(NAME OUTPUT) adds the program collision_NAME, and a test that it prints OUTPUT.
function(collision_example name output)
  add_executable(collision_${name} ${name}.cpp)
  target_link_libraries(collision_${name} PRIVATE hailshot_strict)
  if(HAILSHOT_TESTS)
    add_test(NAME example.collision_${name} COMMAND collision_${name})
    set_tests_properties(example.collision_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
  endif()
endfunction()

collision_example(shots "kills 3, grazes 3, wounds 1")
collision_example(tour "spark at 32, 20\naimed 1, score 100, left 1 at x = 120")
