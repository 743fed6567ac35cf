# What every part of the kit shares: includes are rooted here.
add_library(cudalab_base INTERFACE)
target_include_directories(cudalab_base INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_compile_features(cudalab_base INTERFACE cxx_std_20)
target_link_libraries(cudalab_base INTERFACE fmt::fmt)
# A checker computes what it does on x86-64, where `char` is signed and g++ fuses no product.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(cudalab_base INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-fsigned-char;-ffp-contract=off>")
endif()

cudalab_add_folders(support verdict profile runner include sim problem check measure course judge report grade cli)
