#include "sim/machine/transfer.hpp"

#include <fmt/core.h>

#include <cstring>

#include "sim/machine/machine.hpp"
#include "sim/machine/naming.hpp"
#include "sim/machine/variables.hpp"

namespace cudalab::sim {
namespace {

/// A side whose allocation is known.
struct Place {
  Allocation& allocation;
  std::size_t offset;
  Side side;
  Extent extent;
  const char* noun;

  /// Rows are counted through all the slices.
  [[nodiscard]] std::size_t start_of(std::size_t y) const {
    return y / extent.height * side.slice_pitch + y % extent.height * side.pitch;
  }
  [[nodiscard]] char* row(std::size_t y) const {
    return reinterpret_cast<char*>(allocation.address + offset + start_of(y));
  }
};

[[noreturn]] void refuse_space(std::string why, const char* hint) {
  throw Refusal{cudaErrorInvalidValue, std::move(why), hint, Kind::wrong_memory_space};
}

Place find_place(const Work& work, const Side& side, const Extent& extent, const char* noun) {
  Allocation& allocation = machine.memory.at(address_of(side.pointer));
  if (side.pointer == nullptr) {
    refuse_space(fmt::format("The {} is a null pointer.", noun), "where is its memory allocated?");
  }
  if (allocation.is_freed) {
    // The runtime may have handed the address out again, so no program can count on a refusal.
    fail({Kind::wrong_memory_space, work.site,
          fmt::format("{} uses memory that has been freed\nThe {}, {}, was freed{}.", work.name,
                      noun, buffer_name(allocation), where_freed(allocation)),
          "which is the last line that needs this memory?"});
  }
  if (allocation.is_symbol && !side.is_symbol && !allocation.address_known) {
    refuse_space(fmt::format("The {}, {}, is a symbol. In host code its name is no address.", noun,
                             buffer_name(allocation)),
                 "which calls copy to and from a symbol?");
  }
  if ((side.pitch != 0 || extent.height > 1) && side.pitch < extent.width) {
    throw Refusal{cudaErrorInvalidPitchValue,
                  fmt::format("The {}'s pitch of {} bytes is less than the width of {}.", noun,
                              side.pitch, extent.width)};
  }
  if (extent.depth > 1 && side.slice_pitch < side.pitch * extent.height) {
    throw Refusal{.why =
                      fmt::format("The {}'s slices have fewer than {} rows.", noun, extent.height)};
  }
  if (allocation.is_symbol) show_device_copy(allocation, machine.current_device);
  return {allocation, address_of(side.pointer) - allocation.address, side, extent, noun};
}

/// The pointer `p`, if a place is `&p` and does not have a pointer's size.
const abi::Extent* pointer_at(const Place& place) {
  if (place.allocation.address != 0 || place.extent.width == sizeof(void*)) return nullptr;
  const abi::Extent* variable =
      machine.program.host_variable_at(place.offset, __cudalab_cursor.frame);
  if (variable == nullptr || variable->bytes != sizeof(void*)) return nullptr;
  std::uintptr_t value = 0;
  std::memcpy(&value, variable->address, sizeof value);
  return value != 0 && machine.memory.at(value).address == value ? variable : nullptr;
}

constexpr const char* kOwnAddressHint = "is this the array, or the address of a pointer to it?";

void require_side(const Place& place, bool on_device) {
  const Allocation& allocation = place.allocation;
  if (on_device ? allocation.space != Space::pageable : allocation.host_can_reach()) return;
  if (const abi::Extent* pointer = pointer_at(place)) {
    refuse_space(fmt::format("The {} should be on the device, but is where the host keeps the "
                             "pointer `{}`.",
                             place.noun, pointer->name),
                 kOwnAddressHint);
  }
  refuse_space(fmt::format("The {} should be on the {}, but is {}.", place.noun,
                           on_device ? "device" : "host", buffer_name(allocation)),
               "the destination comes first: do the two pointers match the direction?");
}

void require_room(const Work& work, const Place& place) {
  const Allocation& allocation = place.allocation;
  if (const abi::Extent* pointer = pointer_at(place)) {
    fail({Kind::out_of_bounds, work.site,
          fmt::format(
              "{} takes the pointer `{}` itself for its {}\nThe array is where that points to.",
              work.name, pointer->name, place.noun),
          kOwnAddressHint});
  }
  std::string name = buffer_name(allocation);
  std::size_t offset = place.offset;
  std::size_t room = allocation.bytes < allocation.element_bytes ? 0 : allocation.bytes;
  if (allocation.address == 0) {
    if (const abi::Extent* variable =
            machine.program.host_variable_at(offset, __cudalab_cursor.frame)) {
      name = fmt::format("host variable `{}`", variable->name);
      offset -= address_of(variable->address);
      room = variable->bytes;
    }
  }
  const std::size_t bytes = place.start_of(place.extent.rows() - 1) + place.extent.width;
  if (offset <= room && bytes <= room - offset) return;
  const std::string why = fmt::format("It takes {} bytes from byte {} of {}, which has {}.", bytes,
                                      static_cast<std::ptrdiff_t>(offset), name, room);
  const char* hint =
      allocation.address == 0 && room == sizeof(void*)
          ? kOwnAddressHint
          : "sizes are in bytes, and pointer offsets in elements: are both right here, and in the "
            "allocation?";
  // The runtime does not know where pageable memory ends, so it would not even refuse.
  if (allocation.space == Space::pageable) {
    fail({Kind::out_of_bounds, work.site,
          fmt::format("{} runs outside its {}\n{}", work.name, place.noun, why), hint});
  }
  throw Refusal{cudaErrorInvalidValue, why, hint, Kind::out_of_bounds};
}

void add_side(Execution& execution, const Place& place, Effect effect) {
  const Extent& extent = place.extent;
  Ranges ranges;
  for (std::size_t y = 0; y < extent.rows() && !is_sampled(); ++y) {
    const std::size_t begin = place.offset + place.start_of(y);
    append(ranges, {begin, begin + extent.width});
  }
  const std::size_t bytes = extent.width * extent.rows();
  Traffic traffic{.buffer = static_cast<const Buffer&>(place.allocation)};
  if (effect == Effect::read) {
    traffic.bytes_read = traffic.distinct_bytes_read = bytes;
    traffic.first_read = execution.operation.site;
  } else {
    traffic.bytes_written = traffic.distinct_bytes_written = bytes;
    traffic.first_write = execution.operation.site;
    machine.budget.charge(total_bytes(ranges) / Budget::kBytesPerStep);
  }
  execution.operation.traffic.push_back(traffic);
  execution.footprints.push_back({&place.allocation, effect, std::move(ranges)});
}

/// A synchronous call that involves another device's memory takes its turn with all the work of
/// the devices concerned, in both directions.
Execution start_transfer(const Work& work, Operation::Type type, Issue issue, Stream& stream,
                         std::initializer_list<const Place*> places) {
  std::vector<int> devices;
  for (const Place* place : places) {
    const Allocation& allocation = place->allocation;
    if (allocation.space == Space::device) devices.push_back(allocation.device);
  }
  const bool is_local = std::all_of(devices.begin(), devices.end(),
                                    [&](int device) { return device == stream.device; });
  if (is_local || issue == Issue::asynchronous) devices.clear();

  Frontier awaited;
  for (const int device : devices) join(awaited, machine.streams.issued(device));
  Execution execution = start_execution(work.name, work.site, type, stream, awaited);
  for (const int device : devices) machine.streams.hold_back(device, stream.frontier);
  return execution;
}

/// How many rows a copy or a fill really moves. Only a sampled run asks what its `source` holds.
template <class Source>
std::size_t rows_to_move(const Place& target, const Source& source) {
  const std::size_t rows = target.extent.rows();
  if (!is_sampled()) return rows;
  const std::size_t bytes = rows * target.extent.width;
  return machine.sampling.admit_transfer(target.allocation, source(), bytes) ? rows : 0;
}

/// The destination and the source.
std::pair<Place, Place> places_of(const Work& work, const CopyWork& copy) {
  const auto& [to, from, extent, kind] = copy;
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
    throw Refusal{cudaErrorInvalidMemcpyDirection, "The direction is not a cudaMemcpyKind."};
  }
  const Place target = find_place(work, to, extent, "destination");
  const Place source = find_place(work, from, extent, "source");
  if (kind != cudaMemcpyDefault) {
    require_side(target, kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    require_side(source, kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
  }
  require_room(work, target);
  require_room(work, source);
  return {target, source};
}

Place place_of(const Work& work, const FillWork& fill) {
  const Place target = find_place(work, fill.to, fill.extent, "destination");
  if (target.allocation.space == Space::pageable) {
    refuse_space(
        fmt::format("The destination is {}, not on the device.", buffer_name(target.allocation)),
        kOwnAddressHint);
  }
  require_room(work, target);
  return target;
}

/// A library does not look at its pointers, so a bad one is no error that a program could handle.
Place place_of(const Work& work, const Operand& operand) {
  try {
    const Place place = find_place(work, operand.side, operand.extent, operand.noun);
    if (place.allocation.space == Space::pageable) {
      refuse_space(fmt::format("The {} should be on the device, but is {}.", operand.noun,
                               buffer_name(place.allocation)),
                   "the library runs kernels: which memory can those reach?");
    }
    require_room(work, place);
    return place;
  } catch (const Refusal& refusal) {
    fail({refusal.kind, work.site,
          fmt::format("{} cannot use its {}\n{}", work.name, operand.noun, refusal.why),
          refusal.kind == Kind::out_of_bounds ? "sizes are in elements here: do they, and any "
                                                "steps or leading dimensions, match the allocation?"
                                              : refusal.hint});
  }
}

}  // namespace

void require_fit(const Work& work) {
  const auto* copy = std::get_if<CopyWork>(&work.what);
  const auto* fill = std::get_if<FillWork>(&work.what);
  if (copy != nullptr && !copy->extent.is_empty()) places_of(work, *copy);
  if (fill != nullptr && !fill->extent.is_empty()) place_of(work, *fill);
}

void run(const Work& work, const LibraryWork& call, Stream& stream, Issue /*issue*/) {
  Execution execution = start_execution(work.name, work.site, Operation::Type::fill, stream);
  execution.is_library_call = true;
  for (const Operand& operand : call.operands) {
    if (!operand.extent.is_empty()) add_side(execution, place_of(work, operand), operand.effect);
  }
  finish_execution(execution);
  call.compute();
}

void run(const Work& work, const CopyWork& copy, Stream& stream, Issue issue) {
  const Extent& extent = copy.extent;
  if (extent.is_empty()) return;
  const auto [target, source] = places_of(work, copy);

  Execution execution =
      start_transfer(work, Operation::Type::copy, issue, stream, {&source, &target});
  add_side(execution, source, Effect::read);
  add_side(execution, target, Effect::write);
  const bool involves_host =
      source.allocation.host_can_reach() || target.allocation.host_can_reach();
  const int a = source.allocation.device;
  const int b = target.allocation.device;
  execution.operation.through_host =
      !involves_host && a != b && !machine.reaches.at(a).at(b) && !machine.reaches.at(b).at(a);
  finish_execution(execution);

  const std::size_t rows = rows_to_move(
      target, [&from = source.allocation] { return machine.sampling.contents_of(from); });
  for (std::size_t y = 0; y < rows; ++y) std::memmove(target.row(y), source.row(y), extent.width);
  const bool is_within_host = source.allocation.is_on_host() && target.allocation.is_on_host();
  if (issue == Issue::synchronous ? involves_host : is_within_host) {
    machine.streams.await(stream.frontier);
  }
}

void run(const Work& work, const FillWork& fill, Stream& stream, Issue issue) {
  const auto& [to, value, extent, element_bytes] = fill;
  if (extent.is_empty()) return;
  const Place target = place_of(work, fill);

  Execution execution = start_transfer(work, Operation::Type::fill, issue, stream, {&target});
  add_side(execution, target, Effect::write);
  finish_execution(execution);

  const std::size_t rows = rows_to_move(target, [&] {
    return fill.value == 0 ? Sampling::Contents::zeros : Sampling::Contents::same;
  });
  for (std::size_t y = 0; y < rows; ++y) {
    char* row = target.row(y);
    std::memcpy(row, &value, element_bytes);
    for (std::size_t done = element_bytes; done < extent.width; done *= 2) {
      std::memcpy(row + done, row, std::min(done, extent.width - done));
    }
  }
  if (issue == Issue::synchronous && target.allocation.host_can_reach()) {
    machine.streams.await(stream.frontier);
  }
}

}  // namespace cudalab::sim
