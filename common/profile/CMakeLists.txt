# The simulator compiles estimate.cpp for itself.
add_library(cudalab_profile STATIC advice.cpp estimate.cpp facts.cpp json.cpp text.cpp)
target_link_libraries(cudalab_profile PUBLIC cudalab_support
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(cudalab_profile PROPERTIES UNITY_BUILD ON)
