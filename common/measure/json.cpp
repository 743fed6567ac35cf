#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "measure/formats.hpp"
#include "support/json.hpp"
#include "verdict/json.hpp"
#include "verdict/names.hpp"

namespace cudalab::measure {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, key, heading, decimals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bars, key, limit, limit_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, name, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lines, x_label, y_label, series)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HeatMap::Tile, x, y, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HeatMap, x_label, y_label, value_label, tiles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signal, before, after)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timeline::Span, stream, kind, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timeline, name, timed, spans)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Frames::Frame, name, shades)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Frames, columns, frames)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Roofline::Kernel, name, intensity, gflop_per_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Roofline, device, peak_gb_per_s, peak_gflop_per_s, kernels)

namespace {

constexpr std::array<const char*, std::variant_size_v<Chart>> kChartTypes{
    "lines", "heat_map", "signal", "timeline", "frames", "roofline"};

std::string dump(const Json& json) { return json_text(json) + "\n"; }

/// Counts and sizes come out with no decimal point.
Json encode(double number) {
  const bool whole = number == std::trunc(number) && std::abs(number) < 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json encode(const Row& row) {
  Json json = Json::object();
  for (const auto& [key, cell] : row) {
    const double* number = std::get_if<double>(&cell);
    json[key] = number != nullptr ? encode(*number) : Json(std::get<std::string>(cell));
  }
  return json;
}

Json encode(const Chart& chart) {
  Json json = std::visit([](const auto& content) { return Json(content); }, chart);
  json["type"] = kChartTypes[chart.index()];
  return json;
}

Json encode(const Section& section) {
  Json json{{"id", section.id},           {"title", section.title}, {"bars", section.bars},
            {"columns", section.columns}, {"rows", Json::array()},  {"charts", Json::array()},
            {"notes", section.notes}};
  for (const Row& row : section.rows) json["rows"].push_back(encode(row));
  for (const Chart& chart : section.charts) json["charts"].push_back(encode(chart));
  return json;
}

Row decode_row(const Json& json) {
  Row row;
  for (auto cell = json.begin(); cell != json.end(); ++cell) {
    if (cell->is_number()) row[cell.key()] = cell->get<double>();
    if (cell->is_string()) row[cell.key()] = cell->get<std::string>();
  }
  return row;
}

Chart decode_chart(const Json& json) {
  const std::string type = json.at("type");
  if (type == kChartTypes[0]) return json.get<Lines>();
  if (type == kChartTypes[1]) return json.get<HeatMap>();
  if (type == kChartTypes[2]) return json.get<Signal>();
  if (type == kChartTypes[4]) return json.get<Frames>();
  if (type == kChartTypes[5]) return json.get<Roofline>();
  return json.get<Timeline>();
}

Section decode_section(const Json& json) {
  Section section{json.at("id"), json.at("title")};
  json.at("columns").get_to(section.columns);
  json.at("bars").get_to(section.bars);
  json.at("notes").get_to(section.notes);
  for (const Json& row : json.at("rows")) section.rows.push_back(decode_row(row));
  for (const Json& chart : json.at("charts")) section.charts.push_back(decode_chart(chart));
  return section;
}

LeftOut decode_left_out(const Json& json) {
  const std::string status = json.at("status");
  const auto index = std::find(kStatusNames.begin(), kStatusNames.end(), status);
  return {json.at("task"), static_cast<Status>(index - kStatusNames.begin()), json.at("reason")};
}

void add_trace_events(Json& events, const Timeline& timeline, int process) {
  const auto add_name = [&](const char* what, int thread, const std::string& name) {
    events.push_back({{"ph", "M"},
                      {"name", what},
                      {"pid", process},
                      {"tid", thread},
                      {"args", {{"name", name}}}});
  };
  add_name("process_name", 0, timeline.name + (timeline.timed ? "" : " (simulated: not times)"));
  int streams = 0;
  for (const Timeline::Span& span : timeline.spans) {
    // Thread ids are unique in the whole file, as they would be on a real system.
    const int thread = process * 10'000 + span.stream;
    if (span.stream == streams) {
      add_name("thread_name", thread, "stream " + std::to_string(streams++));
    }
    events.push_back({{"ph", "X"},
                      {"name", span.kind},
                      {"pid", process},
                      {"tid", thread},
                      {"ts", 1000 * span.start},
                      {"dur", 1000 * (span.end - span.start)}});
  }
}

}  // namespace

std::string to_json(const Results& results) {
  Json json{{"version", 1},
            {"lab", results.lab},
            {"title", results.title},
            {"backend", results.backend},
            {"device", results.device},
            {"peak_gb_per_s", results.peak_gb_per_s},
            {"notes", results.notes},
            {"measured", results.measured},
            {"sections", Json::array()},
            {"left_out", Json::array()},
            {"advice", Json::array()}};
  for (const Section& section : results.sections) json["sections"].push_back(encode(section));
  for (const auto& [task, status, reason] : results.left_out) {
    json["left_out"].push_back({{"task", task}, {"status", name_of(status)}, {"reason", reason}});
  }
  for (const Finding& finding : results.advice) {
    json["advice"].push_back(Json::parse(cudalab::to_json(finding)));
  }
  return dump(json);
}

Results results_from_json(std::string_view text) {
  const Json json = Json::parse(text);
  Results results{json.at("lab"), json.at("title"), json.at("backend"), json.at("device"),
                  json.at("peak_gb_per_s")};
  json.at("notes").get_to(results.notes);
  json.at("measured").get_to(results.measured);
  for (const Json& item : json.at("sections")) results.sections.push_back(decode_section(item));
  for (const Json& item : json.at("left_out")) results.left_out.push_back(decode_left_out(item));
  for (const Json& item : json.at("advice")) {
    results.advice.push_back(finding_from_json(dump(item)));
  }
  return results;
}

std::string to_trace_events(const Results& results) {
  Json events = Json::array();
  int process = 0;
  for (const Section& section : results.sections) {
    for (const Chart& chart : section.charts) {
      if (const auto* timeline = std::get_if<Timeline>(&chart)) {
        add_trace_events(events, *timeline, ++process);
      }
    }
  }
  return events.empty() ? "" : dump({{"traceEvents", events}, {"displayTimeUnit", "ms"}});
}

}  // namespace cudalab::measure
