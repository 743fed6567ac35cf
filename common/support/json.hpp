/// @file
/// JSON as text.
#pragma once

#include <string>

namespace cudalab {

/// A student's output may hold any bytes, so those that are not UTF-8 are replaced.
template <class Json>
std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace cudalab
