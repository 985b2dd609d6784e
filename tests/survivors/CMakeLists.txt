# Optimised as well as sanitized, since it plays ten minutes with up to 20,000 enemies.
file(GLOB logic CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/games/survivors/*.cpp)
if(HAILSHOT_TOOLCHAIN_TESTS)
  set(long_play self_play.cpp)
endif()
hailshot_test(survivors OPTIMISED rules.cpp ${long_play} ${logic})
target_include_directories(test_survivors PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(test_survivors PRIVATE hailshot_sanitized)
set_source_files_properties(rules.cpp self_play.cpp PROPERTIES COMPILE_OPTIONS -O0)
