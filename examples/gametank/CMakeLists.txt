include(rom.cmake)

find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gametank_window REQUIRED IMPORTED_TARGET sdl2 stb)

add_executable(gametank runner/main.cpp runner/display.cpp)
target_link_libraries(gametank PRIVATE gametank_pilot CLI11::CLI11 PkgConfig::gametank_window)
set_source_files_properties(runner/main.cpp PROPERTIES COMPILE_OPTIONS -O0)  # CLI11 is slow to optimise
