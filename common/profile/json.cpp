#include "profile/json.hpp"

#include <nlohmann/json.hpp>

#include "profile/advice.hpp"
#include "profile/estimate.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace cudalab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, file, line)

namespace profile {

using Json = nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(Limiter, {{Limiter::dram, "dram"},
                                       {Limiter::l2, "l2"},
                                       {Limiter::l1, "l1"},
                                       {Limiter::instructions, "instructions"},
                                       {Limiter::tensor_cores, "tensor_cores"},
                                       {Limiter::atomics, "atomics"},
                                       {Limiter::latency, "latency"},
                                       {Limiter::blocks, "blocks"},
                                       {Limiter::launches, "launches"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Requests, count, lanes, cost, least_cost)

constexpr std::array kUseKeys{"global_loads",  "global_stores",  "global_atomics", "shared_loads",
                              "shared_stores", "shared_atomics", "constant_loads"};

void to_json(Json& json, const Counts& counts) {
  for (std::size_t i = 0; i < kUseKeys.size(); ++i) json[kUseKeys[i]] = counts.requests[i];
  for (const auto& [key, number] : kNumbers) json[key] = counts.*number;
}

void from_json(const Json& json, Counts& counts) {
  for (std::size_t i = 0; i < kUseKeys.size(); ++i) json.at(kUseKeys[i]).get_to(counts.requests[i]);
  for (const auto& [key, number] : kNumbers) json.at(key).get_to(counts.*number);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Line, where, counts, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Kernel, name, symbol, file, graph_launches, threads,
                                   shared_bytes, registers, local_bytes, is_sampled, has_fixed_grid,
                                   launches, blocks, block_cycles, longest_cycles, hottest_turns,
                                   lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transfers, count, device_bytes, host_bytes, allocations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, name, inputs, kernels, transfers, asks_about_device)

std::string to_json(const std::vector<Profile>& profiles) {
  Json all = Json::array();
  for (const Profile& profile : profiles) {
    Json& json = all.emplace_back(profile);
    json["estimated_cost"] = cost_of(profile);
    json["mend_first"] = advice_on(profile).text;
    for (std::size_t i = 0; i < profile.kernels.size(); ++i) {
      const Kernel& kernel = profile.kernels[i];
      json["kernels"][i].update({{"total", kernel.total()},
                                 {"resident_warps", occupancy_of(kernel).warps},
                                 {"estimated_limiter", limiters_of(kernel).front()},
                                 {"estimated_cost", cost_of(kernel)}});
    }
  }
  return json_text(all);
}

std::vector<Profile> profiles_from_json(std::string_view text) try {
  return Json::parse(text).get<std::vector<Profile>>();
} catch (const Json::exception& error) {
  throw SetupError(std::string("not a profile: ") + error.what());
}

}  // namespace profile
}  // namespace cudalab
