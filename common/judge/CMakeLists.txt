add_library(cudalab_judge STATIC
  answer.cpp cache.cpp channel.cpp clang.cpp debugger.cpp diagnostics.cpp gpu.cpp history.cpp
  judge.cpp link.cpp module.cpp nvcc.cpp nvcc_line.cpp old_gpu.cpp profiler.cpp program.cpp
  repairs.cpp sanitizer.cpp source.cpp task.cpp unit.cpp unsupported.cpp workspace.cpp)
target_link_libraries(cudalab_judge PUBLIC cudalab_course cudalab_profile cudalab_verdict)
set_target_properties(cudalab_judge PROPERTIES UNITY_BUILD ON)
