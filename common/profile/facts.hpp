/// @file
/// A profile's numbers in words, for the terminal and the report alike.
#pragma once

#include <string>
#include <vector>

#include "profile/estimate.hpp"

namespace cudalab::profile {

/// Such as "active lanes" and "16.0 of 32".
struct Fact {
  std::string label;
  std::string text;
};

/// Such as "1,048,576".
std::string whole(double number);

/// Such as "the memory's bandwidth".
const char* description_of(Limiter limiter);

/// Such as "2 launches, 512 blocks of 256 threads".
std::string shape_of(const Kernel& kernel);

/// What requests of one kind cost, such as "32.0 sectors each, 12% of their bytes used".
std::string cost_text(Use use, const Requests& requests);

/// Whether they cost at least half as much again as they have to.
bool is_wasteful(const Requests& requests);

double active_lanes(const Counts& counts);

/// Floating-point operations, on tensor cores too, for each byte of the sectors that loads and
/// stores touch.
double intensity_of(const Counts& counts);

std::vector<Fact> facts_of(const Kernel& kernel);

/// None for a line that does too little to matter.
std::vector<Fact> facts_of(const Line& line, const Kernel& kernel);

/// What estimates rest on, for a note below them.
std::string caveat();

}  // namespace cudalab::profile
