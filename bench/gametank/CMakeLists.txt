include(${PROJECT_SOURCE_DIR}/tests/gametank/rig.cmake)
