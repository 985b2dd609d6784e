hailshot_test(rollback rollback.cpp)

if(NOT HAILSHOT_TOOLCHAIN_TESTS)
  return()
endif()

# toolchain(NAME COMPILER FLAGS [RUN command...] [OPTIONS -Dsetting...]) adds the test hashes.NAME, which
# builds game/ as a project of its own and runs it. RUN defaults to ./hashes.
function(toolchain name compiler flags)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "RUN;OPTIONS")
  set(build ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(NOT arg_RUN)
    set(arg_RUN ./hashes)
  endif()
  add_test(NAME hashes.${name}
           COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/game ${build}
                   --build-generator ${CMAKE_GENERATOR} --build-noclean
                   --build-options -DCMAKE_CXX_COMPILER=${compiler} -DCMAKE_CXX_FLAGS=${flags} ${arg_OPTIONS}
                   --test-command ${CMAKE_COMMAND} -E env ${arg_RUN})
endfunction()

toolchain(gcc-O0          g++     "-O0")
toolchain(gcc-O2          g++     "-O2")
toolchain(gcc-O0-native   g++     "-O0 -march=native")
toolchain(gcc-O2-native   g++     "-O2 -march=native")
toolchain(clang-O0        clang++ "-O0")
toolchain(clang-O2        clang++ "-O2")
toolchain(clang-O0-native clang++ "-O0 -march=native")
toolchain(clang-O2-native clang++ "-O2 -march=native")
toolchain(aarch64         aarch64-linux-gnu-g++ "-O2 -static" RUN qemu-aarch64 hashes)
# Fixed point alone, which promises to need no flags and to mind none.
toolchain(gcc-fast-math   g++     "-O2 -march=native -ffast-math -ffp-contract=fast")

include(${PROJECT_SOURCE_DIR}/cmake/cortex-m7.cmake)
hailshot_cortex_m7(hashes.cortex-m7 SOURCES hashes.cpp TEST)
