/// @file
/// What the tool and the runner agree on.
///
/// The tool makes a folder with an empty log, and with one ticket, a random word, for each process.
/// A runner takes a ticket and deletes it before it loads the answer. It appends each finding to
/// the log as a line of JSON, and its ticket when it has finished. The answer never sees a ticket,
/// so nothing that it prints or writes can stand for one.
#pragma once

#include <string>

#include "verdict/finding.hpp"

namespace cudalab::runner {

constexpr const char* kLogName = "findings";
constexpr const char* kTicketPrefix = "ticket";  ///< Followed by 0, 1, ...
constexpr int kMaxProcesses = 64;

/// Set when the runner's output is relayed to a terminal, where each line is wanted at once.
constexpr const char* kLineBufferedVariable = "CUDALAB_LINE_BUFFERED";

/// Names the terminal, if the runner's errors are relayed to one, for progress to be shown on.
constexpr const char* kTerminalVariable = "CUDALAB_TERMINAL";

/// Set for a whole program that is to go on past its errors.
constexpr const char* kKeepGoingVariable = "CUDALAB_KEEP_GOING";

/// Names the file in which a whole program is to save its profile.
constexpr const char* kProfileVariable = "CUDALAB_PROFILE";

/// Set under gdb, which may start the runner many times. Findings are then printed, not logged.
/// It may hold the fault_key() of the finding that is sought.
constexpr const char* kDebugVariable = "CUDALAB_DEBUG";

inline std::string fault_key(Kind kind, unsigned line) {
  return std::to_string(static_cast<int>(kind)) + ":" + std::to_string(line);
}

/// A checker prints this before each case, so that one case's output can be told from another's.
constexpr char kCaseSeparator = '\x1e';

}  // namespace cudalab::runner
