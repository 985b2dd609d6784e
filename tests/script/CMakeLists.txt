find_package(pugixml REQUIRED)
find_library(BULLETML_LIBRARY bulletml REQUIRED)
set(patterns ${PROJECT_SOURCE_DIR}/examples/desktop/pattern/patterns)

if(NOT TARGET hailshot-bulletml)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/bulletml tool)
endif()
# The determinism scene keeps a generated header, as its cross compilers cannot run the tool.
add_test(NAME bulletml_tool.header
         COMMAND sh -c "\"$0\" \"$1\" satellites.hpp && diff satellites.hpp \"$2\"" $<TARGET_FILE:hailshot-bulletml>
                 ${patterns}/satellites.xml ${PROJECT_SOURCE_DIR}/tests/determinism/satellites.hpp)
add_test(NAME bulletml_tool.fault COMMAND hailshot-bulletml ${CMAKE_CURRENT_LIST_FILE} never.hpp)
set_tests_properties(bulletml_tool.fault PROPERTIES PASS_REGULAR_EXPRESSION "CMakeLists.txt:[0-9]+: not well-formed")

hailshot_test(script PLAIN player.cpp reader.cpp manual.cpp)
hailshot_test(script_libbulletml OPTIMISED libbulletml.cpp)
hailshot_compile_errors(compile_errors.cpp)
foreach(test test_script test_script_libbulletml)
  target_include_directories(${test} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_compile_definitions(${test} PRIVATE PATTERNS="${patterns}" SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${test} PRIVATE pugixml::pugixml)
endforeach()
target_link_libraries(test_script_libbulletml PRIVATE ${BULLETML_LIBRARY})
