# A game's build, which gets hailshot in one of the three ways that the README describes.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

if(SOURCE_FOLDER)
  add_subdirectory(${SOURCE_FOLDER} hailshot)
elseif(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(hailshot GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(hailshot)
else()
  find_package(hailshot 0.1 REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE hailshot::hailshot)
