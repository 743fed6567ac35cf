cudalab_add_test(sim_properties SOURCES race_scripts.cpp races_test.cpp ptx_test.cpp
  "${PROJECT_SOURCE_DIR}/common/sim/ptx/parser.cpp"
  LIBRARIES cudalab_sim cudalab_support rapidcheck UNITY)

add_library(count_requests MODULE count_requests.cpp)
target_link_libraries(count_requests PRIVATE cudalab_sim cudalab_channel ${CMAKE_DL_LIBS})
set_target_properties(count_requests PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

cudalab_add_test(sim_programs SLOW SOURCES programs_test.cpp
  LIBRARIES cudalab_judge DEPENDS cudalab_runner cudalab_sim_program count_requests)
target_compile_definitions(test_sim_programs PRIVATE
  CUDALAB_COUNT_REQUESTS="$<TARGET_FILE:count_requests>")

# sim_programs runs these same files on the simulator.
if(gpu IN_LIST CUDALAB_BACKENDS)
  file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/conformance" conformance/*.cu)
  list(TRANSFORM parts REPLACE "\\.cu$" "")
  if(NOT TARGET CUDA::cublas OR NOT TARGET CUDA::curand)
    list(REMOVE_ITEM parts libraries)
  endif()
  foreach(part IN LISTS parts)
    add_executable(test_conformance_${part} conformance/${part}.cu)
    target_compile_options(test_conformance_${part} PRIVATE --extended-lambda)
    add_test(NAME conformance_${part} COMMAND test_conformance_${part})
    set_tests_properties(conformance_${part} PROPERTIES RUN_SERIAL ON)
  endforeach()
  if(libraries IN_LIST parts)
    target_link_libraries(test_conformance_libraries PRIVATE CUDA::cublas CUDA::curand)
  endif()
endif()

add_test(NAME sim_projects
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/projects_test.sh" $<TARGET_FILE:cudalab_tool>)
add_test(NAME sim_profiling COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/profiling_test.sh"
  "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
add_test(NAME sim_debugging COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/debugging_test.sh"
  "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
