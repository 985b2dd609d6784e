# The game is optimised, since the test plays an hour of it. Clang also sanitizes it, and builds it without SIMD.
add_library(tested_shmup OBJECT ${PROJECT_SOURCE_DIR}/examples/games/shmup.cpp)
target_link_libraries(tested_shmup PRIVATE test_checked)
target_include_directories(tested_shmup PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(tested_shmup PRIVATE HAILSHOT_WIDE_CALLBACKS=$<CXX_COMPILER_ID:GNU>)
set_source_files_properties(${PROJECT_SOURCE_DIR}/examples/games/shmup.cpp PROPERTIES COMPILE_OPTIONS -O1)

hailshot_test(shmup PLAIN rules.cpp self_play.cpp tutorial.cpp)
target_link_libraries(test_shmup PRIVATE tested_shmup)
