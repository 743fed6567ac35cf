add_executable(cudalab_pass
  arithmetic.cpp assembly.cpp calls.cpp debug_info.cpp device_accesses.cpp host_accesses.cpp ir.cpp
  main.cpp merge.cpp origins.cpp registration.cpp sites.cpp source.cpp stretches.cpp)
target_include_directories(cudalab_pass SYSTEM PRIVATE ${CUDALAB_LLVM_INCLUDE_DIRS})
target_link_libraries(cudalab_pass PRIVATE cudalab_support "${CUDALAB_LLVM_LIBRARY}")
# LLVM's own needs are met where it lies, and perhaps not by this compiler's libraries.
target_link_options(cudalab_pass PRIVATE LINKER:--allow-shlib-undefined)
target_compile_options(cudalab_pass PRIVATE -O1)
set_target_properties(cudalab_pass PROPERTIES
  UNITY_BUILD ON OUTPUT_NAME cudalab-pass RUNTIME_OUTPUT_DIRECTORY "${CUDALAB_LIBRARY_DIR}")
