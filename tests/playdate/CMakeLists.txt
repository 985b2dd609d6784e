if(HAILSHOT_TOOLCHAIN_TESTS)
  include(${PROJECT_SOURCE_DIR}/cmake/cortex-m7.cmake)
  hailshot_cortex_m7(m7_board TEST SOURCES m7/board_test.cpp)
endif()
