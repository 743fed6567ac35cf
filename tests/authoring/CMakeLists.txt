cudalab_add_test(authoring SOURCES agreement_test.cpp answers_test.cpp edition_test.cpp scaffold_test.cpp
  LIBRARIES cudalab_authoring UNITY)

add_test(NAME authoring_commands COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/commands_test.sh"
  "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
add_test(NAME authoring_labs COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/labs_test.sh"
  "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")

# That test builds it in a course of its own. This is for editors and for lint.
add_library(patterns_check OBJECT EXCLUDE_FROM_ALL patterns/check.cpp)
target_link_libraries(patterns_check PRIVATE cudalab_check_sim)

# That it compiles is the test.
add_library(released_headers OBJECT released_headers.cpp)
target_link_libraries(released_headers PRIVATE cudalab_check_sim cudalab_measure_sim)
