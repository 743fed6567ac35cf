/// @file
/// What an experiment or a bench found, as plain data that can be printed, saved or drawn.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "verdict/verdict.hpp"

namespace cudalab::measure {

using Cell = std::variant<double, std::string>;

/// Cells by the key of their column. A key that is absent is an empty cell.
using Row = std::map<std::string, Cell>;

/// The number under `key`, if the row has one.
inline std::optional<double> number_in(const Row& row, const std::string& key) {
  const auto cell = row.find(key);
  if (cell == row.end() || !std::holds_alternative<double>(cell->second)) return std::nullopt;
  return std::get<double>(cell->second);
}

/// How to show one key of the rows.
struct Column {
  std::string key;      ///< Its name in JSON and CSV, with the unit: "kernel_ms".
  std::string heading;  ///< For people. A "\n" in it is a good place to break it.
  int decimals = 0;     ///< A short time, whose key ends in "_ms", gets more.
};

/// One column of a table, drawn as a bar for each row. The table's first column labels them.
struct Bars {
  std::string key{};  ///< Empty for no bars.
  double limit = 0;   ///< What the bars stand against, such as the peak bandwidth; 0 for nothing.
  std::string limit_name{};
};

struct Point {
  double x = 0;
  double y = 0;
};

struct Series {
  std::string name;
  std::vector<Point> points{};
};

/// Curves over one axis, such as time against taps.
struct Lines {
  std::string x_label;
  std::string y_label;
  std::vector<Series> series{};
};

/// A value for each pair of two settings. Lower is better.
struct HeatMap {
  struct Tile {
    int x = 0;
    int y = 0;
    double value = 0;
  };

  std::string x_label;
  std::string y_label;
  std::string value_label;
  std::vector<Tile> tiles{};  ///< Pairs that were not tried have none.
};

/// The first samples of a signal, before and after a filter.
struct Signal {
  std::vector<double> before{};
  std::vector<double> after{};
};

/// Copies and kernels, side by side in their streams.
struct Timeline {
  struct Span {
    int stream = 0;    ///< From 0, in order of first use.
    std::string kind;  ///< "to_device", "kernel", "to_host" or "other".
    double start = 0;
    double end = 0;
  };

  std::string name;
  /// If so, spans are in milliseconds. If not, they only show what may overlap, and their unit is
  /// one pass over all the data: never present that as a time.
  bool timed = false;
  std::vector<Span> spans{};
};

/// A plane of cells at several moments, drawn side by side.
struct Frames {
  struct Frame {
    std::string name;
    std::vector<double> shades{};  ///< Row by row, each from 0 to 1.
  };

  std::size_t columns = 1;
  std::vector<Frame> frames{};
};

/// Kernels beneath the two limits of a device: its memory's bandwidth and its arithmetic.
struct Roofline {
  struct Kernel {
    std::string name;
    double intensity = 0;  ///< Operations for each byte read from global memory; 0 if not counted.
    double gflop_per_s = 0;  ///< 0 if not timed. It is then drawn on the roof, as a limit.
  };

  std::string device;
  double peak_gb_per_s = 0;
  double peak_gflop_per_s = 0;
  std::vector<Kernel> kernels{};
  const char* bytes = "read from global memory";  ///< Which of them the intensities count.

  /// The most GFLOP/s that the device allows at this intensity.
  [[nodiscard]] double roof(double intensity) const {
    return std::min(intensity * peak_gb_per_s, peak_gflop_per_s);
  }
};

using Chart = std::variant<Lines, HeatMap, Signal, Timeline, Frames, Roofline>;

/// One question and its answer: a table, charts, or both.
struct Section {
  std::string id;  ///< For scripts. Sections that differ only in size share one.
  std::string title;
  std::vector<Column> columns{};
  std::vector<Row> rows{};  ///< They may hold more than the columns show, such as "n".
  Bars bars{};
  std::vector<Chart> charts{};
  std::vector<std::string> notes{};
};

/// A task that gave no numbers. In a bench, `task` is "student" or "reference".
struct LeftOut {
  std::string task;
  Status status = Status::not_started;
  std::string reason{};  ///< May have several lines, for a fixed-width font.
};

/// A whole run. Every number in it comes from output that was verified.
struct Results {
  std::string lab{};  ///< Such as "lab04".
  std::string title{};
  std::string backend{};  ///< "gpu" gives times and "sim" gives counts.
  std::string device{};
  double peak_gb_per_s = 0;  ///< Of the device's memory; 0 on the simulator.
  std::vector<std::string> notes{};
  std::vector<Section> sections{};
  std::vector<LeftOut> left_out{};
  std::vector<std::string> measured{};  ///< The tasks that gave numbers.
  std::vector<Finding> advice{};        ///< In a bench, the simulator's on the student's code.
};

}  // namespace cudalab::measure
