#include "check/touches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "check/arrays.hpp"
#include "check/backend.hpp"
#include "check/failure.hpp"
#include "check/traffic.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace cudalab::check {
namespace {

using nlohmann::json;

/// How much a case shows. The greater is the better.
using Merit = std::array<std::size_t, 4>;

std::string touches_file;
std::optional<Merit> saved_merit;

/// The first of each kind of launch, and how many there are of that kind.
std::vector<std::pair<const Operation*, int>> kinds_of_launch(const Trace& trace) {
  std::vector<std::pair<const Operation*, int>> kinds;
  for (const Operation* launch : working_kernels(trace)) {
    const auto same = std::find_if(kinds.begin(), kinds.end(), [&](const auto& kind) {
      const Operation& first = *kind.first;
      return first.kernel->name == launch->kernel->name &&
             first.kernel->grid == launch->kernel->grid && first.stream == launch->stream &&
             backend::locate(first.site).line == backend::locate(launch->site).line;
    });
    if (same == kinds.end()) {
      kinds.emplace_back(launch, 1);
    } else {
      ++same->second;
    }
  }
  return kinds;
}

std::size_t longest_array() {
  std::size_t longest = 0;
  for (const Array* array : Array::all()) longest = std::max(longest, array->elements);
  return longest;
}

/// The cells that the case's thinnest matrix, or shortest input, fills of a small rectangle.
std::size_t least_area() {
  constexpr std::size_t kRows = 17;
  constexpr std::size_t kColumns = 33;
  std::size_t area = kRows * kColumns;
  for (const Array* array : Array::all()) {
    if (array->columns != 0) {
      const std::size_t rows = array->elements / array->columns;
      area = std::min(area, std::min(rows, kRows) * std::min(array->columns, kColumns));
    } else if (array->role == sim::Role::input) {
      area = std::min(area, array->elements * kColumns);
    }
  }
  return area;
}

/// A case should outgrow a usual block, and have no thin array. Then it should have several kinds
/// of launch, and several blocks: three, where one kernel passes their results on to another.
Merit merit_of(const Trace& trace) {
  constexpr std::size_t kUsualBlock = 256;
  constexpr std::size_t kLargestBlock = 1024;
  const auto kinds = kinds_of_launch(trace);
  const Operation& first = *kinds.front().first;
  const bool is_chain = kinds.size() > 1 && kinds.back().first->stream == first.stream;
  const std::size_t blocks = longest_array() <= 2 * kLargestBlock ? first.kernel->grid.count() : 1;
  return {std::min(longest_array(), kUsualBlock + 1), least_area(),
          std::min<std::size_t>(kinds.size(), 3), std::min<std::size_t>(blocks, is_chain ? 3 : 2)};
}

/// Arrays that one helper allocates all have its variable's name, so those are numbered.
std::string unique_name(const sim::Buffer& buffer, const Trace& trace) {
  std::vector<std::uintptr_t> namesakes;
  for (const Operation* launch : working_kernels(trace)) {
    for (const Traffic& traffic : launch->traffic) {
      const sim::Buffer& other = traffic.buffer;
      if (other.name == buffer.name && is_global(other) &&
          std::ranges::count(namesakes, other.address) == 0) {
        namesakes.push_back(other.address);
      }
    }
  }
  if (namesakes.size() < 2 || buffer.name.empty() || !is_global(buffer)) return buffer.name;
  return fmt::format("{} #{}", buffer.name,
                     std::ranges::find(namesakes, buffer.address) - namesakes.begin() + 1);
}

json shape_json(const Shape& shape) { return {shape.x, shape.y, shape.z}; }

json buffer_json(const sim::Buffer& buffer, const Trace& trace) {
  constexpr std::array kSpaces{"device", "managed", "pinned", "pageable", "constant", "shared"};
  Region layout{.name = buffer.name, .element_bytes = sizeof(float)};  // For the student's own.
  for (const Array* array : Array::all()) {
    if (is(buffer, *array)) layout = static_cast<const Region&>(*array);
  }
  return {{"name", unique_name(buffer, trace)},
          {"space", kSpaces.at(static_cast<std::size_t>(buffer.space))},
          {"bytes", buffer.bytes},
          {"element_bytes", layout.element_bytes},
          {"columns", layout.columns}};
}

json launch_json(const Operation& launch, int repeats, const Trace& trace) {
  const sim::Kernel& kernel = *launch.kernel;
  json buffers = json::array();
  for (const Traffic& traffic : launch.traffic) {
    buffers.push_back(buffer_json(traffic.buffer, trace));
  }
  std::map<sim::Site, std::size_t> instructions;
  json lines = json::array();
  json touches = json::array();
  for (const sim::Touch& touch : kernel.touches) {
    const auto [instruction, is_new] = instructions.emplace(touch.site, lines.size());
    if (is_new) lines.push_back(backend::locate(touch.site).line);
    const unsigned effect = touch.is_atomic ? 2 : static_cast<unsigned>(touch.writes);
    touches.push_back({touch.traffic, touch.block, touch.thread, touch.offset, touch.bytes, effect,
                       touch.barriers, instruction->second});
  }
  return {{"name", kernel.name},
          {"line", backend::locate(launch.site).line},
          {"device", launch.device},
          {"stream", launch.stream},
          {"repeats", repeats},
          {"grid", shape_json(kernel.grid)},
          {"block", shape_json(kernel.block)},
          {"buffers", buffers},
          {"lines", lines},
          {"touches", std::move(touches)},
          {"is_cut_short", kernel.has_more_touches}};
}

/// `faults` has the indices of the wrong elements, under the name of their array.
void save(const Trace& trace, const json& faults) {
  constexpr std::ptrdiff_t kMostKinds = 6;
  auto kinds = kinds_of_launch(trace);
  // The last stays, since it is likely to write the result.
  if (std::ssize(kinds) > kMostKinds) kinds.erase(kinds.begin() + kMostKinds - 1, kinds.end() - 1);
  json kernels = json::array();
  for (const auto& [launch, repeats] : kinds) {
    kernels.push_back(launch_json(*launch, repeats, trace));
  }
  const json picture{{"inputs", current_case()},
                     {"launches", working_kernels(trace).size()},
                     {"kernels", std::move(kernels)},
                     {"faults", faults}};
  write_file(touches_file, json_text(picture));
}

}  // namespace

void save_touches_in(std::string file) { touches_file = std::move(file); }

void offer_touches(const Trace& trace) {
  constexpr std::size_t kMostDrawn = 1 << 13;
  constexpr std::size_t kMostTried = 1 << 14;
  if (touches_file.empty() || working_kernels(trace).empty()) return;
  // A large case with an empty input is cheap, so it may stand among the first.
  if (saved_merit && longest_array() > kMostTried && least_area() > 0) std::_Exit(EXIT_SUCCESS);
  const Merit merit = merit_of(trace);
  if (saved_merit && (merit <= *saved_merit || longest_array() > kMostDrawn)) return;
  saved_merit = merit;
  save(trace, json::object());
}

void save_touches_with_faults(const Trace& trace, const Region& output, const Marks& marks) {
  constexpr std::size_t kMostFaults = 1 << 16;
  if (touches_file.empty() || working_kernels(trace).empty()) return;
  json faults = json::array();
  for (std::size_t i = 0; i < marks.elements.size() && faults.size() < kMostFaults; ++i) {
    if (marks.elements[i] != Mark::right) faults.push_back(i);
  }
  save(trace, json::object({{output.name, faults}}));
}

}  // namespace cudalab::check
