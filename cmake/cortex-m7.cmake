# Bare-metal Cortex-M7 programs, compiled as for a Playdate and run under QEMU.
# Needs the packages in tests/playdate/packages.txt.
include_guard(GLOBAL)

find_program(HAILSHOT_ARM_CXX arm-none-eabi-g++ REQUIRED)
find_program(HAILSHOT_QEMU_ARM qemu-system-arm REQUIRED)

# `${HAILSHOT_CORTEX_M7_RUN} PROGRAM.elf [ARGUMENT...]` runs a program and exits with its status.
set(HAILSHOT_CORTEX_M7_RUN ${CMAKE_CURRENT_LIST_DIR}/cortex-m7/run CACHE INTERNAL "")

# hailshot_cortex_m7(NAME SOURCES file... [OPTIONS flag...] [OBJECTS file...] [BARE] [TEST])
#
# Adds the target NAME, which builds NAME.elf in the current binary folder. The program has an ordinary
# `main`, with the host's files and console behind <cstdio>, and may include "board.hpp".
#   OPTIONS  further flags for compiling and linking; a later -O overrides the default -O2
#   OBJECTS  object files to link as well
#   BARE     links no start-up code or library, to show what the sources need; the result cannot run
#   TEST     adds the test NAME, which passes if `main` returns 0
function(hailshot_cortex_m7 name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BARE;TEST" "" "SOURCES;OPTIONS;OBJECTS")
  set(board ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cortex-m7)
  set(flags -mthumb -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16 -O2 -falign-functions=16
            -mword-relocations -ffunction-sections -fdata-sections
            -std=c++20 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit
            -ffp-contract=off -DHAILSHOT_FP_CONTRACT_OFF -Wno-psabi ${HAILSHOT_WARNINGS}
            -I${hailshot_SOURCE_DIR}/include -I${board} ${arg_OPTIONS})
  if(arg_BARE)
    set(link -nostdlib -Wl,--entry=main,--unresolved-symbols=ignore-all,--emit-relocs)
  else()
    list(APPEND arg_SOURCES ${board}/board.cpp)
    set(link --specs=rdimon.specs -T${board}/board.ld -Wl,--no-warn-rwx-segments)
  endif()

  set(objects ${arg_OBJECTS})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.${stem}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
                       COMMAND ${HAILSHOT_ARM_CXX} ${flags} -MMD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()

  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name}.elf)
  add_custom_command(OUTPUT ${program} DEPENDS ${objects} ${board}/board.ld VERBATIM
                     COMMAND ${HAILSHOT_ARM_CXX} ${flags} ${objects} ${link} -Wl,--gc-sections -o ${program})
  add_custom_target(${name} ALL DEPENDS ${program})

  # Never built: it puts the sources in the compilation database, for clang-tidy and editors.
  add_library(${name}_sources OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name}_sources PRIVATE hailshot::hailshot)
  list(FILTER flags INCLUDE REGEX "^-[ID]")
  target_compile_options(${name}_sources PRIVATE ${flags})

  if(arg_TEST)
    add_test(NAME ${name} COMMAND ${HAILSHOT_CORTEX_M7_RUN} ${program})
    set_tests_properties(${name} PROPERTIES TIMEOUT 120)
  endif()
endfunction()
