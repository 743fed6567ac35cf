#include "sim/api/access.hpp"

#include <bit>
#include <cstring>

#include "sim/machine/variables.hpp"

namespace cudalab::sim {
namespace {

using abi::Loaded;
using abi::Origin;

[[gnu::always_inline]] inline Access access_to(Allocation& allocation, std::uintptr_t address,
                                               std::size_t bytes, std::size_t alignment, Op op,
                                               Site site, bool is_shared,
                                               const void* value = nullptr) {
  return {allocation, address - allocation.address, bytes, op, site, alignment, is_shared, value};
}

/// One of the words of a wider access.
[[gnu::always_inline]] inline Access word_of(const Access& whole, std::size_t word) {
  Access access = whole.copy();
  access.offset += 4 * word;
  access.bytes = std::min<std::size_t>(access.bytes - 4 * word, 4);
  return access;
}

// Most accesses are plain ones of a size that the pass knows. With all about them constant, the
// observers' code folds to a few instructions. g++ would keep a `const` access in memory.

template <class T, bool kIsShared>
[[gnu::always_inline]] inline Access read_of(Allocation& allocation, const void* pointer,
                                             Site site) {
  Access access =
      access_to(allocation, address_of(pointer), sizeof(T), 1, Op::read, site, kIsShared);
  access.offset &= -sizeof(T);  // It is aligned, which the compiler cannot know.
  return access;
}

template <class T, bool kIsShared>
[[gnu::always_inline]] inline Loaded load_from(Allocation& allocation, const void* pointer,
                                               Site site) {
  Access access = read_of<T, kIsShared>(allocation, pointer, site);
  show(access);
  return {*static_cast<const T*>(pointer), observers.unset.origin_of(access)};
}

template <class T>
[[gnu::always_inline]] inline Loaded load_quickly(const void* pointer, Site site) try {
  const std::uintptr_t address = address_of(pointer);
  Allocation* allocation = machine.memory.find(address);
  if (allocation == nullptr && machine.running.is_local(address)) {
    const Origin origin = locals::origin_at(address, site);
    return {*static_cast<const T*>(pointer), origin};
  }
  if (allocation == nullptr || allocation->visit != machine.running.visit ||
      address % sizeof(T) != 0) {
    return __cudalab_load(pointer, sizeof(T), site);
  }
  return allocation->space == Space::shared ? load_from<T, true>(*allocation, pointer, site)
                                            : load_from<T, false>(*allocation, pointer, site);
} catch (const Abandoned&) {
  return {};
}

template <bool kIsShared>
[[gnu::always_inline]] inline void store_word(Allocation& allocation, void* pointer,
                                              std::uint32_t value, Origin origin, Site site) {
  Access access =
      access_to(allocation, address_of(pointer), 4, 1, Op::write, site, kIsShared, &value);
  access.offset &= -std::size_t{4};
  show(access);
  observers.unset.store(access, origin);
  *static_cast<std::uint32_t*>(pointer) = value;
}

/// The widest pieces in which a GPU could move these bytes.
std::size_t piece_bytes(const void* address, std::size_t bytes, Site site) {
  if (machine.running.is_local(address_of(address))) return sizeof(Piece::data);
  const std::size_t promised = abi::record_of(site).alignment;
  return promised < 4 && (address_of(address) | bytes) % 4 == 0 ? 4 : promised;
}

}  // namespace

[[gnu::noinline]] Allocation* reach_slowly(std::uintptr_t address, std::size_t bytes, Op op,
                                           Site site) {
  if (machine.memory.find(address) == nullptr &&
      (machine.running.launch->work.has_argument_at(address) ||
       machine.program.is_device_constant(address))) {
    return nullptr;
  }
  Allocation& allocation = machine.memory.at(address);
  if (allocation.visit == machine.running.visit) return &allocation;

  const bool is_shared = allocation.space == Space::shared;
  Access access = access_to(allocation, address, bytes, 1, op, site, is_shared);
  Launch& launch = *machine.running.launch;
  if (is_sampled() && !is_shared) {  // The other observers would keep notes on every word.
    observers.bounds.on_access(access);
    machine.sampling.admit(access);
    if (allocation.is_symbol) show_device_copy(allocation, launch.execution.operation.device);
    return nullptr;
  }
  if (allocation.launch != launch.serial) {
    observers.on_first_access(access);
    allocation.launch = launch.serial;
    launch.allocations.push_back(&allocation);
    if (allocation.is_symbol) show_device_copy(allocation, launch.execution.operation.device);
  }
  if (is_shared) show_block_copy(allocation);
  observers.on_visit(access);
  if (!allocation.is_heap) allocation.visit = machine.running.visit;  // Its blocks come and go.
  return &allocation;
}

Piece load_piece(const void* pointer, std::size_t bytes, std::size_t alignment, Site site, Op op,
                 unsigned padding) try {
  const std::uintptr_t address = address_of(pointer);
  Piece piece;
  if (op == Op::volatile_read) poll(address, site);
  if (machine.running.is_local(address)) {
    for (std::size_t word = 0; 4 * word < bytes; ++word) {
      piece.origins[word] = locals::origin_at(address + 4 * word, site);
    }
  } else if (Allocation* allocation = reach(address, bytes, op, site)) {
    Access access = access_to(*allocation, address, bytes, alignment, op, site,
                              allocation->space == Space::shared);
    show(access);
    for (std::size_t word = 0; 4 * word < bytes; ++word) {
      if ((padding >> word & 1) == 0)
        piece.origins[word] = observers.unset.origin_of(word_of(access, word));
    }
  }
  std::memcpy(piece.data.data(), pointer, bytes);
  return piece;
} catch (const Abandoned&) {
  return {};
}

void store_piece(void* pointer, const Piece& piece, std::size_t bytes, std::size_t alignment,
                 Site site, Op op) try {
  const std::uintptr_t address = address_of(pointer);
  if (machine.running.is_local(address)) {
    for (std::size_t word = 0; 4 * word < bytes; ++word) {
      locals::store(address + 4 * word, std::min<std::size_t>(bytes - 4 * word, 4),
                    piece.origins[word], site);
    }
  } else if (Allocation* allocation = reach(address, bytes, op, site)) {
    Access access = access_to(*allocation, address, bytes, alignment, op, site,
                              allocation->space == Space::shared, piece.data.data());
    show(access);
    for (std::size_t word = 0; 4 * word < bytes; ++word) {
      observers.unset.store(word_of(access, word), piece.origins[word]);
    }
  }
  std::memcpy(pointer, piece.data.data(), bytes);
} catch (const Abandoned&) {
  return;
}

[[gnu::always_inline]] inline void watch_host(const void* pointer, std::size_t bytes, Op op,
                                              Site site, Means means) {
  Allocation& allocation = machine.memory.at(address_of(pointer));
  if (allocation.address == 0 && allocation.pending.empty()) return;
  if (is_sampled() && machine.memory.find(allocation.address) != nullptr) end_sampling();
  observers.on_host_access({allocation, address_of(pointer) - allocation.address, bytes, op, site},
                           means);
}

void host_access(const void* pointer, std::size_t bytes, Op op, Site site, Means means) {
  if (means == Means::bulk) {
    if (is_sampled() && bytes > Sampling::kMostMoved) end_sampling();
    machine.budget.charge(std::min(bytes, kDeviceBytes) / Budget::kBytesPerStep);
  }
  if (bytes != 0) watch_host(pointer, bytes, op, site, means);
}

}  // namespace cudalab::sim

using namespace cudalab::sim;
using cudalab::sim::abi::record_of;

Loaded __cudalab_load1(const void* address, Site site) {
  return load_quickly<std::uint8_t>(address, site);
}

[[gnu::noinline]] Loaded __cudalab_load4(const void* address, Site site) {
  return load_quickly<std::uint32_t>(address, site);
}

Loaded __cudalab_load_shared4(const void* address, Site site) {
  Allocation* allocation = machine.memory.find(address_of(address));
  if (allocation == nullptr || allocation->visit != machine.running.visit ||
      allocation->space != Space::shared || address_of(address) % 4 != 0 ||
      !observers.on_routine_read(read_of<std::uint32_t, true>(*allocation, address, site))) {
    return __cudalab_load4(address, site);
  }
  machine.budget.charge(Budget::kAccess);
  return {*static_cast<const std::uint32_t*>(address), 0};
}

[[gnu::noinline]] Loaded __cudalab_load(const void* address, std::size_t bytes, Site site) {
  const Op op = has_flag(site, cudalab::sim::abi::kVolatile) ? Op::volatile_read : Op::read;
  const Piece piece = load_piece(address, bytes, record_of(site).alignment, site, op);
  Loaded loaded{0, piece.origins[(bytes - 1) / 4]};
  std::memcpy(&loaded.bits, piece.data.data(), sizeof loaded.bits);
  return loaded;
}

void __cudalab_store4(void* pointer, std::uint64_t bits, Origin origin, Site site) try {
  const std::uintptr_t address = address_of(pointer);
  Allocation* allocation = machine.memory.find(address);
  if (allocation == nullptr && machine.running.is_local(address)) {
    locals::store(address, 4, origin, site);
    *static_cast<std::uint32_t*>(pointer) = bits;
  } else if (allocation == nullptr || allocation->visit != machine.running.visit ||
             address % 4 != 0) {
    __cudalab_store(pointer, bits, origin, 4, site);
  } else if (allocation->space == Space::shared) {
    store_word<true>(*allocation, pointer, bits, origin, site);
  } else {
    store_word<false>(*allocation, pointer, bits, origin, site);
  }
} catch (const Abandoned&) {
  return;
}

[[gnu::noinline]] void __cudalab_store(void* address, std::uint64_t bits, Origin origin,
                                       std::size_t bytes, Site site) {
  Piece piece{.origins = {origin, origin}};
  std::memcpy(piece.data.data(), &bits, sizeof bits);
  const Op op = has_flag(site, cudalab::sim::abi::kVolatile) ? Op::volatile_write : Op::write;
  store_piece(address, piece, bytes, record_of(site).alignment, site, op);
}

void __cudalab_copy(void* to, const void* from, std::size_t bytes, Site store, Site load,
                    std::uint64_t padding) {
  const std::size_t store_bytes = piece_bytes(to, bytes, store);
  const std::size_t load_bytes = piece_bytes(from, bytes, load);
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t count = std::bit_floor(std::min({store_bytes, load_bytes, bytes - done}));
    const unsigned skipped = done / 4 < 64 ? padding >> done / 4 : 0;
    const Piece piece =
        load_piece(static_cast<const char*>(from) + done, count, count, load, Op::read, skipped);
    store_piece(static_cast<char*>(to) + done, piece, count, count, store);
    done += count;
  }
}

void __cudalab_fill(void* to, int value, std::size_t bytes, Site site) {
  Piece piece;
  piece.data.fill(static_cast<char>(value));
  const std::size_t widest = piece_bytes(to, bytes, site);
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t count = std::bit_floor(std::min(widest, bytes - done));
    store_piece(static_cast<char*>(to) + done, piece, count, count, site);
    done += count;
  }
}

void __cudalab_open_local(void* pointer, std::size_t bytes, Site red_zone) {
  constexpr std::size_t kMargin = cudalab::sim::abi::kRedZoneBytes;
  const std::uintptr_t address = address_of(pointer);
  if (!machine.running.is_local(address - kMargin)) {
    fail({cudalab::Kind::limit, red_zone, "a thread's local variables take more than 256 KiB",
          "does each thread need so large an array to itself?"});
  }
  if (red_zone != 0) locals::mark(address - kMargin, bytes + 2 * kMargin - 3, red_zone);
  locals::mark(address, bytes, 0);
}

void __cudalab_spoil_local(void* address, std::size_t bytes, Origin origin) {
  locals::mark(address_of(address), bytes, origin);
  fill_unset(address, bytes);
}

/// An access in a library's code belongs to the student's latest call.
static void move_cursor(Site site) {
  if (site != 0 && record_of(site).file != nullptr) __cudalab_cursor.site = site;
}

// Host code cannot be kept from a faulty access, so a run that keeps going may crash there.

Origin __cudalab_host_read(const void* address, std::size_t bytes, Site site) try {
  move_cursor(site);
  const Op op = has_flag(site, cudalab::sim::abi::kVolatile) ? Op::volatile_read : Op::read;
  // What a host function stores is not followed, so any flag may be one of theirs.
  if (op == Op::volatile_read && machine.streams.depth() == 0)
    machine.streams.await(std::exchange(machine.streams.host_functions, {}));
  watch_host(address, bytes, op, current_site(), Means::instruction);
  return observers.unset.origin_on_host(address, bytes);
} catch (const Abandoned&) {
  return 0;
}

void __cudalab_host_write(const void* address, std::size_t bytes, Site site) try {
  move_cursor(site);
  watch_host(address, bytes, Op::write, current_site(), Means::instruction);
} catch (const Abandoned&) {
  return;
}
