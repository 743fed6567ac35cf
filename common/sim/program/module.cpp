/// @file
/// Runs a whole program for `cudalab sim`: `DEVICES PEER_ACCESS NAME [ARGUMENT...]`.

#include <dlfcn.h>

#include <string>

#include "profile/json.hpp"
#include "runner/channel.hpp"
#include "runner/protocol.hpp"
#include "sim/program/whole_program.hpp"
#include "support/files.hpp"

extern "C" int cudalab_main(int argc, char** argv) {
  using namespace cudalab;
  constexpr int kOwnArguments = 3;
  static const char* const profile_file = std::getenv(runner::kProfileVariable);
  sim::begin_program({std::stoi(argv[1]), std::stoi(argv[2]) != 0}, runner::report, [] {
    if (profile_file != nullptr)
      write_file(profile_file, profile::to_json({sim::latest_profile()}));
    runner::finish();
  });
  sim::settings().profiles = profile_file != nullptr;
  sim::show_progress_on(std::getenv(runner::kTerminalVariable));
  // The runner exports no symbols, so this is the program's own.
  using Main = int (*)(int, char**, char**);
  const auto main = reinterpret_cast<Main>(dlsym(RTLD_DEFAULT, "main"));
  std::exit(main(argc - kOwnArguments, argv + kOwnArguments, environ));
}
