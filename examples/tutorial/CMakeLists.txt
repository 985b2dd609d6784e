find_package(SDL2 2.0.18 REQUIRED)

add_executable(tutorial main.cpp)
target_include_directories(tutorial PRIVATE ../desktop)
target_link_libraries(tutorial PRIVATE hailshot_strict SDL2::SDL2)

if(HAILSHOT_TESTS)
  # SDL takes the signal from `timeout` as a request to quit.
  add_test(NAME example.tutorial COMMAND timeout 3 $<TARGET_FILE:tutorial>)
  set_tests_properties(example.tutorial PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy
                                                   PASS_REGULAR_EXPRESSION "^score 0\n$")
endif()
