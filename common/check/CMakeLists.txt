# What does not depend on CUDA's headers is compiled once, for both judges.
add_library(cudalab_check_core OBJECT
  bounds.cpp cases.cpp child_process.cpp combining.cpp concurrency.cpp failure.cpp full_size.cpp
  inputs.cpp pattern.cpp results.cpp scans.cpp technique.cpp touches.cpp traffic.cpp)
target_link_libraries(cudalab_check_core PUBLIC cudalab_base cudalab_channel cudalab_support
  PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cudalab_check_core PROPERTIES UNITY_BUILD ON)
# It visits every element of every case.
set_source_files_properties(results.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_library(cudalab_check_main OBJECT main.cpp)
target_link_libraries(cudalab_check_main PRIVATE cudalab_support doctest::doctest)

set(runtime_sim cudalab_sim)
set(runtime_gpu CUDA::cudart)
foreach(backend IN LISTS CUDALAB_BACKENDS)
  if(NOT TARGET ${runtime_${backend}})
    continue()
  endif()
  add_library(cudalab_check_backend_${backend} OBJECT
    backend_${backend}.cpp machine.cpp observe.cpp)
  set_target_properties(cudalab_check_backend_${backend} PROPERTIES UNITY_BUILD ON)
  target_include_directories(cudalab_check_backend_${backend} PUBLIC
    "$<BUILD_INTERFACE:${CUDALAB_COMMON_DIR}/include>")
  target_link_libraries(cudalab_check_backend_${backend} PUBLIC
    cudalab_base cudalab_profile ${runtime_${backend}})

  add_library(cudalab_check_${backend} SHARED)
  target_include_directories(cudalab_check_${backend} PUBLIC
    "$<BUILD_INTERFACE:${CUDALAB_COMMON_DIR}/include>")
  target_link_libraries(cudalab_check_${backend}
    PUBLIC cudalab_base doctest::doctest ${runtime_${backend}}
    PRIVATE "$<BUILD_INTERFACE:cudalab_check_core;cudalab_check_main;cudalab_check_backend_${backend}>"
      "$<BUILD_INTERFACE:cudalab_problem_core;cudalab_problem_${backend}>")
endforeach()
