option(HAILSHOT_TOOLCHAIN_TESTS "Add the tests that run cross compilers, emulators or other builds" OFF)
set(HAILSHOT_TEST_FOLDERS all CACHE STRING "Folders of tests/ to build, or 'all'")

find_package(doctest REQUIRED)

add_library(test_support STATIC support/main.cpp)
target_link_libraries(test_support PUBLIC hailshot_strict doctest::doctest)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# g++ takes a precompiled header only if nothing comes before it, so that header includes the hooks itself.
set(hooks "SHELL:$<IF:$<BOOL:${MSVC}>,/FI,-include> \"${CMAKE_CURRENT_SOURCE_DIR}/support/hooks.hpp\"")
target_compile_options(test_support PUBLIC "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:PRECOMPILED>>>:${hooks}>")

# How most tests are built: at -O0, which compiles fastest, with clang under the sanitizers and with g++ as standard C++.
add_library(test_checked INTERFACE)
target_link_libraries(test_checked INTERFACE test_support)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(test_checked INTERFACE -O0 ${HAILSHOT_STANDARD_CXX})
  target_link_options(test_checked INTERFACE -fsanitize=leak)  # For support/allocations.hpp.
elseif(NOT MSVC)
  target_compile_options(test_checked INTERFACE -O0)
  target_link_libraries(test_checked INTERFACE hailshot_sanitized)
endif()

if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS AND NOT MSVC)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(test_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(test_precompiled PRIVATE test_checked)
  target_precompile_headers(test_precompiled PRIVATE support/precompiled.hpp)
  set_target_properties(test_precompiled PROPERTIES PRECOMPILED ON)
endif()

# g++ sanitizes these folders too, as they test C and the tools and not the C++ library.
set(always_sanitized c gametank)

# hailshot_test(NAME [OPTIMISED | PLAIN] SOURCES...) adds the doctest program test_NAME. It runs on every SIMD back end
# of its build, or with PLAIN and clang on the scalar one. OPTIMISED gives a game's plain -O2 in place of test_checked.
function(hailshot_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED;PLAIN" "" "")
  set(test test_${name})
  add_executable(${test} ${arg_UNPARSED_ARGUMENTS})
  add_test(NAME ${name} COMMAND ${test})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(arg_OPTIMISED OR MSVC)
    target_link_libraries(${test} PRIVATE test_support)
  elseif(folder IN_LIST always_sanitized)
    target_link_libraries(${test} PRIVATE test_support hailshot_sanitized)
    target_compile_options(${test} PRIVATE -O0)
  else()
    target_link_libraries(${test} PRIVATE test_checked)
    if(NOT arg_PLAIN OR CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      target_compile_definitions(${test} PRIVATE HAILSHOT_WIDE_CALLBACKS=1)
    endif()
    if(TARGET test_precompiled)
      target_precompile_headers(${test} REUSE_FROM test_precompiled)
      set_target_properties(${test} PROPERTIES PRECOMPILED ON)
    endif()
  endif()
endfunction()

# The tests of compile errors would spend most of their time reading the library, so it is precompiled for them.
set(bare_compiler ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include)
set(whole_library ${CMAKE_CURRENT_BINARY_DIR}/whole_library.hpp)
if(NOT MSVC)
  file(CONFIGURE OUTPUT ${whole_library} CONTENT "#include <hailshot/hailshot.hpp>\n")
  add_custom_command(OUTPUT ${whole_library}.gch DEPFILE ${whole_library}.d
                     COMMAND ${bare_compiler} -MD -MF ${whole_library}.d -x c++-header ${whole_library} -o ${whole_library}.gch)
  add_custom_target(whole_library DEPENDS ${whole_library}.gch)
endif()

# hailshot_compile_errors(FILE) adds a test for each line `#ifdef NAME  // error: TEXT` of FILE:
# with NAME defined, the compiler's first error must hold TEXT.
function(hailshot_compile_errors file)
  if(MSVC)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(pattern "^#ifdef ([A-Z0-9_]+) +// error: (.+)$")
  file(STRINGS ${file} cases REGEX ${pattern})
  foreach(case IN LISTS cases)
    string(REGEX MATCH ${pattern} matched "${case}")
    add_test(NAME compile_error.${CMAKE_MATCH_1}
             COMMAND ${PROJECT_SOURCE_DIR}/tests/support/expect-compile-error "${CMAKE_MATCH_2}"
                     ${bare_compiler} -fsyntax-only -include ${whole_library}
                     -D${CMAKE_MATCH_1} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  endforeach()
  # With no case chosen the file must compile.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_library(${folder}_compile_errors OBJECT ${file})
  target_link_libraries(${folder}_compile_errors PRIVATE hailshot_strict)
  add_dependencies(${folder}_compile_errors whole_library)
endfunction()

hailshot_add_folders(. "${HAILSHOT_TEST_FOLDERS}")
