#include "tutor/setup.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace cudalab::tutor {
namespace {

Machine laptop() { return {.compiler = CompilerTest{"g++ 12.2"}, .cmake = true}; }

Machine workstation() {
  Machine machine = laptop();
  machine.nvcc = CompilerTest{"release 12.4"};
  machine.driver = Driver{12040, "", {{"Card", 8 * kGiB}}};
  machine.gpu = {true, true, "Card"};
  return machine;
}

Part part(const Machine& machine, const std::string& name) {
  for (const Part& part : diagnose(machine)) {
    if (part.name == name) return part;
  }
  return {};
}

bool is_broken(const Machine& machine) {
  const std::vector<Part> parts = diagnose(machine);
  return std::any_of(parts.begin(), parts.end(),
                     [](auto& p) { return p.status == PartStatus::broken; });
}

TEST_CASE("a machine with only a compiler is sound") {
  CHECK_FALSE(is_broken(laptop()));
  CHECK(part(laptop(), "toolkit").status == PartStatus::absent);
  CHECK(part(laptop(), "judges").state == "the simulator alone");
}

TEST_CASE("a working GPU is the second judge") {
  CHECK_FALSE(is_broken(workstation()));
  CHECK(part(workstation(), "judges").state == "the simulator, then Card");
}

TEST_CASE("each fault comes with its fix") {
  Machine machine = workstation();
  machine.gpu = {false, true, "the driver is older than the toolkit"};
  SUBCASE("a GPU that cannot be used") {
    CHECK(is_broken(machine));
    CHECK(part(machine, "judges").fix == machine.gpu.description);
  }
  SUBCASE("a GPU with no toolkit") {
    machine.nvcc.reset();
    CHECK_FALSE(is_broken(machine));
    CHECK(part(machine, "toolkit").fix.starts_with("install the CUDA Toolkit for CUDA 12.4 or"));
  }
  SUBCASE("a login node") {
    machine.driver = Driver{12040, "CUDA_ERROR_NO_DEVICE"};
    CHECK_FALSE(is_broken(machine));
    CHECK(part(machine, "driver").fix.starts_with("check CUDA_VISIBLE_DEVICES"));
  }
  SUBCASE("a driver that was updated without a restart") {
    machine.driver = Driver{12040, "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"};
    CHECK(part(machine, "driver").status == PartStatus::broken);
    CHECK(part(machine, "driver").fix.ends_with("restart the machine"));
  }
  SUBCASE("no compiler") {
    machine.compiler.reset();
    CHECK(part(machine, "compiler").fix.ends_with("./cudalab configure"));
    CHECK(part(machine, "judges").state.starts_with("none"));
  }
}

TEST_CASE("the driver tells of every GPU and its peers") {
  Machine machine = laptop();
  machine.driver = query_driver();  // CTest puts driver.cpp first on the library path.
  CHECK(part(machine, "driver").state == "runs up to CUDA 12.4");
  CHECK(part(machine, "GPU 0").state == "Card 0, 16.0 GiB, peer access to 1");
  CHECK(part(machine, "GPU 1").state == "Card 1, 16.0 GiB, peer access to 0");
  CHECK(part(machine, "GPU 2").state == "Card 2, 16.0 GiB, no peer access");
}

}  // namespace
}  // namespace cudalab::tutor
