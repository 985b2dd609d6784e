hailshot_test(rollback PLAIN rollback.cpp)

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

list(JOIN HAILSHOT_STANDARD_CXX " " standard)
toolchain(standard-c++    g++     "-O0 -DHAILSHOT_WIDE_CALLBACKS=1 ${standard}")
toolchain(gcc-O2          g++     "-O2")
toolchain(clang-O0        clang++ "-O0")

include(${PROJECT_SOURCE_DIR}/cmake/cortex-m7.cmake)
hailshot_cortex_m7(hashes.cortex-m7 SOURCES hashes.cpp TEST)

# scripts/portability runs the rest. It installs the packages, some of which only Debian has, and sets the two versions.
if(HAILSHOT_OLDEST_CLANG AND HAILSHOT_NEWEST_CLANG)
  toolchain(clang-O2-native clang++ "-O2 -march=native")
  toolchain(aarch64 aarch64-linux-gnu-g++ "-O2 -static" RUN qemu-aarch64 hashes)
  # Fixed point alone, which promises to need no flags and to mind none.
  toolchain(gcc-fast-math   g++     "-O2 -march=native -ffast-math -ffp-contract=fast")
  toolchain(clang-fast-math clang++ "-O1 -march=native -ffast-math")

  list(JOIN HAILSHOT_WARNINGS " " strict)
  toolchain(oldest-clang        clang++-${HAILSHOT_OLDEST_CLANG} "-O1 ${strict}")
  toolchain(newest-clang-libc++ clang++-${HAILSHOT_NEWEST_CLANG} "-O1 ${strict} -stdlib=libc++")
  toolchain(mingw x86_64-w64-mingw32-g++-win32 "-O1 ${strict} -static -include windows.h"
            OPTIONS -DCMAKE_SYSTEM_NAME=Windows
            RUN WINEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
                wine hashes.exe)
  toolchain(webassembly clang++ "-O1 ${strict} --target=wasm32-wasi -msimd128 -fno-exceptions"
            OPTIONS -DCMAKE_SYSTEM_NAME=Generic
            RUN node --experimental-wasi-unstable-preview1 ${CMAKE_CURRENT_SOURCE_DIR}/run-wasm.mjs hashes)
endif()
