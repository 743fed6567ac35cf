/// @file
/// The parts of the page. Each is drawn by a file of its own.
#pragma once

#include "report/html.hpp"
#include "report/report.hpp"

namespace cudalab::report {

/// The source, with each finding beside its line.
Html draw_listing(const Report& report);

/// Each launch's arrays as grids of cells, then its steps and banks.
Html draw_picture(const Picture& picture);

/// How values move through shared memory from barrier to barrier, as in a scan or a reduction.
/// Nothing for a launch that has no such steps.
Html draw_steps(const Launch& launch);

/// The passes in which the banks of shared memory serve a warp.
Html draw_banks(const Launch& launch);

/// What to call an array, in prose().
std::string name_of(const ArrayUse& array);

/// Each task's counts beside its lines, and its place on a roofline.
Html draw_profiles(const Report& report);

Html draw_experiment(const measure::Results& results);

/// Timelines among the charts share one scale.
Html draw_charts(const std::vector<measure::Chart>& charts);

}  // namespace cudalab::report
