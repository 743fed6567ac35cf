cmake_minimum_required(VERSION 3.22...4.0)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "Build in a folder of its own: delete CMakeCache.txt and CMakeFiles/, "
                      "then run `cmake -B build`.")
endif()

project(cudalab VERSION 1.1.0 DESCRIPTION "CUDA labs, checked with or without a GPU" LANGUAGES CXX)

# Under Make, cpack would first build `all`, tests too. What it packs is the target cudalab_kit.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
endif()

include(common/cmake/toolchain.cmake)
include(common/cmake/gpu.cmake)
include(common/cmake/labs.cmake)

add_subdirectory(common)
include(common/cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  cudalab_add_labs()
  # The student edition has none of these.
  foreach(folder tests benchmarks tools)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
