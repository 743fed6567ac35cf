# Hands the kit to others: to a project that includes this one, or as an installation or a package.

include("${CMAKE_CURRENT_LIST_DIR}/package.cmake")
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(share share/cudalab)
set(config lib/cmake/cudalab)
set(staging "${PROJECT_BINARY_DIR}/package")
add_custom_target(cudalab_kit)

# Installs each cudalab_NAME that this build has, where it lies in the build folder.
function(_cudalab_install)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "DESTINATION" "NAMES;EXPORT;INCLUDES")
  list(TRANSFORM arg_NAMES PREPEND cudalab_)
  foreach(target IN LISTS arg_NAMES)
    if(NOT TARGET ${target})
      continue()
    endif()
    add_dependencies(cudalab_kit ${target})
    # CMake pads a build's own search path with empty entries, which mean the current folder.
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
      INSTALL_RPATH "$ORIGIN;$ORIGIN/../lib/cudalab" INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} EXPORT cudalab DESTINATION ${arg_DESTINATION}
      INCLUDES DESTINATION ${arg_INCLUDES})
  endforeach()
endfunction()

install(TARGETS cudalab_base EXPORT cudalab INCLUDES DESTINATION ${share}/common)
_cudalab_install(NAMES tool grade_tool DESTINATION bin)
_cudalab_install(NAMES pass runner channel sim_program sim_standalone DESTINATION lib/cudalab)
_cudalab_install(NAMES sim DESTINATION lib/cudalab INCLUDES ${share}/common/sim/include)
_cudalab_install(NAMES check_sim check_gpu measure_sim measure_gpu DESTINATION lib/cudalab
  INCLUDES ${share}/common/include)

# The sources come along: `init`, `export` and `gradescope` copy from them.
install(PROGRAMS cudalab DESTINATION ${share})
install(FILES CMakeLists.txt CTestCustom.cmake CTestTestfile.cmake README.md .clang-format .clangd
  .dockerignore .gitattributes .gitignore Dockerfile DESTINATION ${share})
install(DIRECTORY .devcontainer .github .vscode common docs labs notebooks solutions
  DESTINATION ${share} OPTIONAL USE_SOURCE_PERMISSIONS)

# Programs named without a folder are looked up on PATH. A kit for a GPU keeps to its own toolkit.
set(compiler g++)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  cmake_path(GET CMAKE_CXX_COMPILER FILENAME compiler)
endif()
cmake_path(GET CUDALAB_CLANG FILENAME clang)
set(nvcc nvcc)
set(cudart "")
if(gpu IN_LIST CUDALAB_BACKENDS)
  set(nvcc "${CUDALAB_NVCC}")
  get_target_property(cudart CUDA::cudart IMPORTED_LOCATION)
endif()
file(READ "${CUDALAB_LIBRARY_DIR}/kit.json" kit)
set(common "../../${share}/common")
set(course "")
foreach(key common compiler clang nvcc cudart course)
  string(JSON kit SET "${kit}" ${key} "\"${${key}}\"")
endforeach()
file(CONFIGURE OUTPUT "${staging}/kit.json" CONTENT "${kit}\n" @ONLY)
install(FILES "${staging}/kit.json" DESTINATION lib/cudalab)

include(CMakePackageConfigHelpers)
configure_file("${CMAKE_CURRENT_LIST_DIR}/config.cmake.in" "${staging}/cudalabConfig.cmake" @ONLY)
write_basic_package_version_file("${staging}/cudalabConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion)
install(FILES "${staging}/cudalabConfig.cmake" "${staging}/cudalabConfigVersion.cmake"
  DESTINATION ${config})
install(EXPORT cudalab FILE cudalabTargets.cmake DESTINATION ${config})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR cudalab)
set(CPACK_PACKAGE_CONTACT "The cudalab project")
set(CPACK_PACKAGE_FILE_NAME "cudalab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION
  "A CUDA course, a simulator that checks it on any machine, and a grader for a class.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, ${clang}, binutils, cmake (>= 3.22), make, doctest-dev, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "doxygen, libopenmpi-dev")
include(CPack)
