# What a user's project does to get the same hashes everywhere: link the target, and nothing else.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

add_subdirectory(../../.. hailshot)
add_executable(hashes ../hashes.cpp)
target_link_libraries(hashes PRIVATE hailshot::hailshot)
