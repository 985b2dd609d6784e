find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(gallery main.cpp)
target_link_libraries(gallery PRIVATE hailshot_strict PkgConfig::stb)
target_compile_definitions(gallery PRIVATE EXHIBITS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/exhibits.hpp")
# It runs for a second, which is less than optimising it would take.
target_compile_options(gallery PRIVATE -O0)

add_test(NAME gallery.draw COMMAND gallery ${CMAKE_CURRENT_BINARY_DIR}/gallery)
add_test(NAME gallery.is_current COMMAND diff -r ${CMAKE_CURRENT_BINARY_DIR}/gallery ${PROJECT_SOURCE_DIR}/docs/gallery)
set_tests_properties(gallery.draw PROPERTIES FIXTURES_SETUP gallery)
set_tests_properties(gallery.is_current PROPERTIES FIXTURES_REQUIRED gallery)
