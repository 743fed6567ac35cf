add_subdirectory(pass)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)

# Every access and every thread passes through these, so they are optimised as one unit.
add_library(cudalab_sim_hot OBJECT
  api/access.cpp api/async_copies.cpp api/atomics.cpp api/collectives.cpp api/hooks.cpp
  machine/barriers.cpp machine/budget.cpp machine/fibers.cpp machine/grid.cpp
  machine/host_ranges.cpp machine/memory.cpp machine/ranges.cpp machine/variables.cpp
  machine/warps.cpp observers/barrier_rules.cpp observers/counts.cpp observers/ordering.cpp
  observers/races.cpp observers/replay.cpp observers/requests.cpp)
target_compile_options(cudalab_sim_hot PRIVATE -O2 -fno-plt
  # Merging two loads of counters that were just stored one by one stalls the processor.
  -fno-tree-vectorize)

# These run for each launch and each call, and are mostly the standard library's containers.
add_library(cudalab_sim_warm OBJECT
  machine/device_heap.cpp machine/graphs.cpp machine/matrices.cpp machine/program.cpp
  machine/sampling.cpp machine/streams.cpp machine/transfer.cpp machine/work.cpp observers/spaces.cpp
  observers/profiler.cpp observers/stream_races.cpp observers/unset.cpp ../profile/estimate.cpp)
target_compile_options(cudalab_sim_warm PRIVATE -O1)

# Inline PTX, narrow floats and tensor cores.
add_library(cudalab_sim_ptx OBJECT
  api/floats.cpp api/tensor_cores.cpp api/wmma.cpp ptx/bits.cpp ptx/collectives.cpp ptx/matrices.cpp
  ptx/memory.cpp ptx/numbers.cpp ptx/opcodes.cpp ptx/parser.cpp ptx/run.cpp ptx/step.cpp)
target_compile_options(cudalab_sim_ptx PRIVATE -O1)

add_library(cudalab_sim SHARED
  api/blas.cpp api/call.cpp api/capture.cpp api/control.cpp api/copies.cpp api/cublas.cpp
  api/curand.cpp api/devices.cpp api/errors.cpp api/events.cpp api/graph_exec.cpp api/graph_nodes.cpp
  api/graphs.cpp api/hints.cpp api/host_threads.cpp api/launch.cpp api/libc.cpp api/math.cpp
  api/memory.cpp api/pools.cpp api/printf.cpp api/properties.cpp api/streams.cpp machine/capture.cpp
  machine/debugger.cpp machine/errors.cpp machine/machine.cpp machine/naming.cpp machine/pools.cpp
  machine/report.cpp machine/signals.cpp observers/bounds.cpp observers/leaks.cpp observers/locals.cpp)
set_source_files_properties(machine/debugger.cpp PROPERTIES COMPILE_OPTIONS "-g;-O0")
target_link_libraries(cudalab_sim PRIVATE "$<BUILD_INTERFACE:cudalab_sim_hot;cudalab_sim_warm;cudalab_sim_ptx>")
target_link_options(cudalab_sim PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(cudalab_sim cudalab_pass)

foreach(target cudalab_sim cudalab_sim_hot cudalab_sim_warm cudalab_sim_ptx)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  # Public, because conda's linker does not find what a shared library needs by itself.
  target_link_libraries(${target} PUBLIC cudalab_base "$<BUILD_INTERFACE:Boost::context>"
    PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(${target} PRIVATE CUDALAB_BUILDING_SIMULATOR NDEBUG)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endforeach()

add_library(cudalab_sim_program MODULE program/module.cpp)
target_link_libraries(cudalab_sim_program PRIVATE cudalab_sim cudalab_channel
  "$<BUILD_INTERFACE:cudalab_profile>" ${CMAKE_DL_LIBS})
target_link_options(cudalab_sim_program PRIVATE LINKER:--exclude-libs,ALL)

add_library(cudalab_sim_standalone SHARED program/standalone.cpp)
target_link_libraries(cudalab_sim_standalone PRIVATE cudalab_sim "$<BUILD_INTERFACE:cudalab_verdict>")
target_link_options(cudalab_sim_standalone PRIVATE LINKER:--exclude-libs,ALL)
