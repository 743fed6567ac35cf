#include "judge/debugger.hpp"

#include <fmt/core.h>

#include "runner/protocol.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

// The simulator explains a signal itself, and then calls __cudalab_stop: see
// sim/machine/debugger.hpp. The pipe hides that gdb does not know that function yet.
constexpr const char* kSettings = R"(set breakpoint pending on
set confirm off
set pagination off
set width 0
set print inferior-events off
set print thread-events off
handle SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT nostop noprint pass
define break-thread
  break $arg0 if blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z) == $arg2 && \
    threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z) == $arg1
end
document break-thread
break-thread LINE THREAD BLOCK stops one thread at a line. Both are flat indices, with x fastest.
end
pipe break __cudalab_stop | cat >/dev/null
commands
  silent
  set $fault = pc
  while $pc != $fault
    up-silently
  end
  frame
end
)";

}  // namespace

std::string gdb_setup(const Answer& answer, const Run& run, const Finding& sought) {
  std::string commands =
      fmt::format("{}set environment {} {}\nset args", kSettings, runner::kDebugVariable,
                  runner::fault_key(sought.kind, sought.where.line));
  for (const std::string& word : Arguments{"-", answer.library, run.module} + run.arguments) {
    commands += " " + shell_quote(word);
  }
  // What was compiled is a copy, and an editor sets breakpoints in the student's own file.
  const Source& source = answer.source;
  if (fs::exists(source.folder / compiled_name(source))) {
    commands += fmt::format("\nset substitute-path {} {}",
                            shell_quote(answer.library.parent_path().string()),
                            shell_quote(source.folder.string()));
  }
  return commands + "\n";
}

void debug_module(const Workspace& workspace, const Answer& answer, const Run& run,
                  const Finding& sought, const std::string& fallback) {
  if (!find_program("gdb")) throw SetupError("gdb was not found. Install it.");
  const ScratchFolder scratch;
  write_file(scratch.path() / "setup.gdb", gdb_setup(answer, run, sought));
  write_file(
      scratch.path() / "again.gdb",
      fallback.empty() ? "" : fmt::format("if $_isvoid($fault)\ntbreak {}\nrun\nend\n", fallback));
  // The program must not take the commands that are meant for gdb.
  const std::string start =
      is_terminal(stdin) ? "" : "set exec-wrapper sh -c 'exec \"$0\" \"$@\" </dev/null'";
  std::fflush(nullptr);
  run_process({.arguments = {"gdb", "-q", "-iex", "set print symbol-loading off", "-x",
                             scratch.path() / "setup.gdb", "-ex", start, "-ex", "run", "-x",
                             scratch.path() / "again.gdb",
                             workspace.course.kit.libraries / "cudalab-runner"},
               .streams = Streams::inherit});
}

}  // namespace cudalab::judge
