# Optimised as well as sanitized, since it plays an hour of the game.
hailshot_test(shmup OPTIMISED rules.cpp self_play.cpp tutorial.cpp ${PROJECT_SOURCE_DIR}/examples/games/shmup.cpp)
target_include_directories(test_shmup PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(test_shmup PRIVATE hailshot_sanitized)
set_source_files_properties(rules.cpp self_play.cpp tutorial.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_options(test_shmup PRIVATE -O1)
