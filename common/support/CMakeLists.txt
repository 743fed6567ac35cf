find_package(Boost 1.74 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

add_library(cudalab_support STATIC
  csv.cpp error.cpp files.cpp parallel.cpp process.cpp process_group.cpp suggest.cpp terminal.cpp
  text.cpp)
target_link_libraries(cudalab_support PUBLIC cudalab_base
  PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers> CLI11::CLI11 OpenSSL::Crypto)
set_target_properties(cudalab_support PROPERTIES UNITY_BUILD ON)
# Apart from the rest, so that only the programs that call them carry OpenSSL and CLI11.
target_sources(cudalab_support PRIVATE hash.cpp options.cpp)
set_source_files_properties(hash.cpp options.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
