#include "tutor/setup.hpp"

#include <fmt/core.h>

#include "judge/nvcc.hpp"
#include "support/text.hpp"

namespace cudalab::tutor {
namespace {

/// The first line with a version number in what a program says of itself.
std::string version_of(const fs::path& program) {
  for (const std::string& line : split_lines(run_process({{program, "--version"}}).output)) {
    const std::size_t dot = line.find('.');
    if (dot != line.npos && line.find_first_of("0123456789", dot) == dot + 1) return line;
  }
  return program;
}

CompilerTest try_simulator(const course::Kit& kit) {
  const Exit exit =
      run_process({{kit.prefix / "bin/cudalab", "sim", kit.common / "judge/probe.cu"}});
  return {version_of(kit.clang), exit.ok() ? "" : "it fails on a right program:\n" + exit.output};
}

CompilerTest try_nvcc(const judge::Workspace& workspace) {
  const judge::Answer probe = judge::build_probe(workspace, judge::Target::any_gpu);
  return {version_of(workspace.course.kit.nvcc),
          probe.findings.empty() ? "" : probe.findings[0].message};
}

std::string cuda_name(int version) {
  return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

bool has_devices(const Machine& machine) {
  return machine.driver && !machine.driver->devices.empty();
}

Part tried(const std::string& name, const CompilerTest& test, const std::string& fix) {
  if (test.fault.empty()) return {name, PartStatus::ok, test.version};
  return {name, PartStatus::broken, test.version + "\n" + test.fault, fix};
}

Part compiler_part(const Machine& machine) {
  const std::string fix = "install g++ 11 and clang 19, or newer ones: ./cudalab configure";
  if (!machine.compiler) return {"compiler", PartStatus::broken, "not found", fix};
  return tried("compiler", *machine.compiler, fix);
}

Part toolkit_part(const Machine& machine) {
  const std::string version =
      has_devices(machine) ? " for " + cuda_name(machine.driver->cuda_version) + " or older" : "";
  if (machine.nvcc) {
    return tried("toolkit", *machine.nvcc,
                 "use a CUDA Toolkit 12 or newer and a compiler that it supports, named by CUDACXX "
                 "and CXX, with a new build folder");
  }
  return {"toolkit", PartStatus::absent, "no nvcc, so only the simulator says what compiles",
          fmt::format("install the CUDA Toolkit{}, and put its bin/ on PATH", version)};
}

Part driver_part(const Machine& machine) {
  if (!machine.driver)
    return {"driver", PartStatus::absent, "no NVIDIA driver; no task needs a GPU"};
  const Driver& driver = *machine.driver;
  const std::string state = "runs up to " + cuda_name(driver.cuda_version);
  if (has_devices(machine)) return {"driver", PartStatus::ok, state};
  if (driver.error.empty() || driver.error == "CUDA_ERROR_NO_DEVICE") {
    return {"driver", PartStatus::absent, state + ", but sees no GPU",
            "check CUDA_VISIBLE_DEVICES; on a cluster, ask for a GPU: srun --gpus=1 --pty bash"};
  }
  return {"driver", PartStatus::broken, "does not start: " + driver.error,
          "see what `nvidia-smi` says; after an update of the driver, restart the machine"};
}

Part device_part(const std::vector<Device>& devices, std::size_t index) {
  const Device& device = devices[index];
  std::string state = fmt::format("{}, {:.1f} GiB", device.name, 1.0 * device.bytes / kGiB);
  std::string peers;
  for (const int peer : device.peers) peers += fmt::format("{}{}", peers.empty() ? "" : ", ", peer);
  if (devices.size() > 1) state += peers.empty() ? ", no peer access" : ", peer access to " + peers;
  return {fmt::format("GPU {}", index), PartStatus::ok, state};
}

Part judges_part(const Machine& machine) {
  if (!machine.compiler || !machine.compiler->fault.empty()) {
    return {"judges", PartStatus::broken, "none, until the compiler works"};
  }
  if (machine.gpu.usable) {
    return {"judges", PartStatus::ok, "the simulator, then " + machine.gpu.description};
  }
  if (!has_devices(machine) || !machine.nvcc)
    return {"judges", PartStatus::ok, "the simulator alone"};
  return {"judges", PartStatus::broken, "the simulator alone, although there is a GPU",
          machine.gpu.description};
}

}  // namespace

Machine probe_machine(const judge::Workspace& workspace) {
  const course::Kit& kit = workspace.course.kit;
  Machine machine{.driver = query_driver(),
                  .cmake = find_program("cmake").has_value(),
                  .mpi = find_program("mpiexec") && find_program("mpicxx")};
  if (!fs::exists(kit.compiler)) return machine;
  machine.compiler = try_simulator(kit);
  if (!kit.nvcc.empty()) machine.nvcc = try_nvcc(workspace);
  machine.gpu = judge::probe_gpu(workspace);
  return machine;
}

std::vector<Part> diagnose(const Machine& machine) {
  std::vector<Part> parts{
      compiler_part(machine),
      machine.cmake ? Part{"CMake", PartStatus::ok, "installed"}
                    : Part{"CMake", PartStatus::broken, "not found", "sudo apt install cmake make"},
      toolkit_part(machine), driver_part(machine)};
  for (std::size_t i = 0; machine.driver && i < machine.driver->devices.size(); ++i) {
    parts.push_back(device_part(machine.driver->devices, i));
  }
  parts.push_back(machine.mpi ? Part{"MPI", PartStatus::ok, "installed"}
                              : Part{"MPI", PartStatus::absent, "labs that use it are skipped",
                                     "sudo apt install libopenmpi-dev"});
  parts.push_back(judges_part(machine));
  return parts;
}

}  // namespace cudalab::tutor
