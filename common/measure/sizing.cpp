#include "measure/sizing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <fstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cudalab::measure {
namespace {

/// Leaves a fifth for the runtime, the libraries and whatever else the machine is doing.
std::size_t elements_in(std::size_t free_bytes, std::size_t bytes_each) {
  return bytes_each == 0 ? SIZE_MAX : free_bytes / 5 * 4 / bytes_each;
}

Fitted fit_simulator(const Size& size) {
  if (!size.asked && size.usual <= size.simulated) return {size.usual};
  if (!size.asked) {
    return {size.simulated,
            fmt::format("The size is reduced from {} to {} elements for the simulator.",
                        count_text(size.usual), count_text(size.simulated))};
  }
  if (*size.asked <= size.most_simulated) return {*size.asked};
  return {size.most_simulated,
          fmt::format("The size is reduced from {} to {} elements, the simulator's limit here.",
                      count_text(*size.asked), count_text(size.most_simulated))};
}

}  // namespace

Fitted fit(const Size& size, const Room& room) {
  if (room.simulated) return fit_simulator(size);
  const std::size_t on_device = elements_in(room.device_bytes, size.device_bytes);
  const std::size_t on_host = elements_in(room.host_bytes, size.host_bytes);
  const std::size_t most = std::min(on_device, on_host);
  const std::size_t wanted = size.asked.value_or(size.usual);
  if (wanted <= most) return {wanted};

  const std::string memory =
      on_device <= on_host ? fmt::format("the GPU's {} MiB of free memory", room.device_bytes >> 20)
                           : fmt::format("the host's {} MiB of free memory", room.host_bytes >> 20);
  if (most == 0) throw SetupError("nothing fits in " + memory);
  if (size.asked) {
    throw UsageError(fmt::format("{} elements do not fit in {}: the limit is {}",
                                 count_text(wanted), memory, most));
  }
  std::size_t elements = wanted;
  while (elements > most) elements /= 2;
  return {elements, fmt::format("The size is reduced from {} to {} elements to fit in {}.",
                                count_text(wanted), count_text(elements), memory)};
}

std::size_t free_host_bytes() {
  std::size_t bytes = SIZE_MAX;
  std::ifstream memory("/proc/meminfo");
  for (std::string word; memory >> word;) {
    if (std::size_t kib = 0; word == "MemAvailable:" && memory >> kib) bytes = kib * 1024;
  }
  // A container or a cluster's job is killed at its own limit, however much the machine has.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    fs::path group = "/sys/fs";
    for (const fs::path& part : fs::path("cgroup" + line.substr(3))) {
      std::ifstream file((group /= part) / "memory.max");
      if (std::size_t limit = 0; file >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

std::string count_text(std::size_t count) {
  if (count >= 1 << 20 && std::has_single_bit(count)) {
    return fmt::format("2^{}", std::countr_zero(count));
  }
  return with_commas(std::to_string(count));
}

}  // namespace cudalab::measure
