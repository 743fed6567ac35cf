/// @file
/// The files about the whole class: its grades, its summary, and what goes back to the course
/// system.
#pragma once

#include <optional>
#include <string>

#include "grade/filling.hpp"
#include "grade/ledger.hpp"

namespace cudalab::grade {

/// Writes them from the results so far, and prints what the instructor has to look at.
void write_class_files(const Ledger& ledger, const Download& download,
                       const std::optional<Gradebook>& book, const Roster& roster, bool scale);

/// publish() for the summary's marks, with a remark on each that differs from the last run's.
void publish_marks(const Store& store, const fs::path& name, std::string_view bytes,
                   Summary& summary);

/// Writes a file of grades, with a remark if it takes the place of one that had been edited.
void publish(const Store& store, const fs::path& name, std::string_view bytes, Summary& summary);

/// Fills in the summary's marks, and returns a line that says what to upload.
std::string publish_gradebook(const Store& store, const Gradebook& book, const RowIndex& index,
                              bool scale, Summary& summary);

/// `files` has a line for each thing that was written.
void print_outcome(const std::string& title, const Summary& summary, const Store& store,
                   const std::string& files);

}  // namespace cudalab::grade
