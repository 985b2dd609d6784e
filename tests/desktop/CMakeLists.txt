find_package(SDL2 REQUIRED)
find_package(SDL3 QUIET CONFIG HINTS ${PROJECT_SOURCE_DIR}/build/conda/sdl3)
foreach(version 2 3)
  if(TARGET SDL${version}::SDL${version})
    hailshot_test(sdl${version}_backend OPTIMISED backend.cpp)
    target_include_directories(test_sdl${version}_backend PRIVATE ${PROJECT_SOURCE_DIR}/examples/desktop)
    target_compile_definitions(test_sdl${version}_backend PRIVATE TESTED_SDL=${version})
    target_link_libraries(test_sdl${version}_backend PRIVATE SDL${version}::SDL${version})
  else()
    add_test(NAME sdl${version}_backend COMMAND false)
    set_tests_properties(sdl${version}_backend PROPERTIES DISABLED ON)
  endif()
endforeach()

if(NOT TARGET desktop_shell)
  return()
endif()

hailshot_test(shell OPTIMISED shell.cpp)
target_link_libraries(test_shell PRIVATE desktop_shell)

# demo_test(NAME) runs NAME_test.py, which uses the demos as a player does.
find_package(Python3 REQUIRED)
function(demo_test name)
  add_test(NAME demo.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(demo.${name} PROPERTIES ENVIRONMENT DEMOS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TIMEOUT 300)
endfunction()

demo_test(storm)
