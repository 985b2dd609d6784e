# The C++ compiler's driver builds the C files, so each preset tries its own compiler on strict C89.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hailshot/c/*.h)
foreach(name IN ITEMS example script)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${name}.c script.h ${headers} VERBATIM COMMAND_EXPAND_LISTS
                     COMMAND ${CMAKE_CXX_COMPILER} -x c -std=c89 -pedantic-errors -fPIC ${HAILSHOT_WARNINGS}
                             $<TARGET_PROPERTY:hailshot_sanitized,INTERFACE_COMPILE_OPTIONS>
                             -I${PROJECT_SOURCE_DIR}/include -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.c -o ${object})
endforeach()

hailshot_test(c pool_test.cpp formation_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/script.o)

add_executable(c_example ${CMAKE_CURRENT_BINARY_DIR}/example.o)
set_target_properties(c_example PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(c_example PRIVATE hailshot_sanitized)
add_test(NAME c_example COMMAND c_example)
