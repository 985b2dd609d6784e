add_executable(debuggee debuggee.cpp)
target_link_libraries(debuggee PRIVATE hailshot_strict)
target_compile_options(debuggee PRIVATE -O0 -g)
add_test(NAME package.gdb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-gdb $<TARGET_FILE:debuggee>)

if(HAILSHOT_TOOLCHAIN_TESTS)
  add_test(NAME package.consumers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check)
endif()
