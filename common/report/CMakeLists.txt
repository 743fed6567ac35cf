add_library(cudalab_report STATIC
  banks.cpp cells.cpp charts.cpp experiment.cpp listing.cpp picture.cpp profile.cpp report.cpp
  steps.cpp)
target_link_libraries(cudalab_report PUBLIC cudalab_profile cudalab_results
  PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cudalab_report PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
