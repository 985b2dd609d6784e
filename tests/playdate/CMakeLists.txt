hailshot_test(playdate blit.cpp packed.cpp)

if(HAILSHOT_TOOLCHAIN_TESTS)
  include(${PROJECT_SOURCE_DIR}/cmake/cortex-m7.cmake)
  hailshot_cortex_m7(m7_board TEST SOURCES m7/board_test.cpp)
  hailshot_cortex_m7(m7_pools TEST SOURCES m7/pools_test.cpp)
  hailshot_cortex_m7(m7_blit TEST SOURCES m7/blit_test.cpp)

  # Instruction counts repeat exactly, so the tests hold them to their limits.
  hailshot_cortex_m7(m7_update_cost TEST SOURCES ${PROJECT_SOURCE_DIR}/bench/playdate/update.cpp)
  hailshot_cortex_m7(m7_blit_cost TEST SOURCES ${PROJECT_SOURCE_DIR}/bench/playdate/blit.cpp)

  foreach(pool pool ordered_pool slot_pool)
    hailshot_cortex_m7(m7_smallest_${pool} BARE SOURCES m7/smallest.cpp OPTIONS -DPOOL=${pool})
    add_test(NAME m7_footprint.${pool}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-footprint m7_smallest_${pool}.elf)
  endforeach()
endif()
