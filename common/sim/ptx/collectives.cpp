/// @file
/// Shuffles, votes and barriers.

#include "sim/machine/machine.hpp"
#include "sim/ptx/opcodes.hpp"

namespace cudalab::sim::ptx {

device::Update update_of(const Step& s) {
  using enum device::Update;
  static constexpr std::pair<std::string_view, device::Update> kUpdates[] = {
      {"add", device::Update::add},
      {"min", min},
      {"max", max},
      {"and", bit_and},
      {"or", bit_or},
      {"xor", bit_xor},
      {"inc", increment},
      {"dec", decrement},
      {"exch", exchange},
      {"cas", compare_exchange}};
  for (const auto& [name, update] : kUpdates) {
    if (s.has(name)) return update;
  }
  s.refuse();
}

device::Number number_of(Type type) {
  using device::Number;
  if (!type.is_float()) return type.is_signed() ? Number::signed_integer : Number::unsigned_integer;
  if (type.format == Format::f16) return Number::halves;
  return type.format == Format::bf16 ? Number::bfloats : Number::floating;
}

void shuffle(Step& s) {
  if (s.type().is_float()) s.refuse();  // NVVM's intrinsic, whose operands come in another order.
  const int lane = machine.running.thread->lane();
  const int operand = s.word(2) % 32;
  const int segment = s.word(3) >> 8 & 31;
  const int limit = (lane & segment) | (s.word(3) % 32 & ~segment);
  const int source = s.has("up")     ? lane - operand
                     : s.has("down") ? lane + operand
                     : s.has("bfly") ? lane ^ operand
                                     : (lane & segment) | (operand & ~segment);
  const bool is_in_range = s.has("up") ? source >= limit : source <= limit;
  const unsigned mask = s.word(4);

  const Loaded offer = s.peek(1, 0, {});
  __cudalab_cursor.origin = offer.origin;
  const Bits result = __cudalab_shuffle(mask, offer.bits, device::Shuffle::indexed,
                                        is_in_range ? source : lane, kWarpSize);
  s.put({result, __cudalab_cursor.origin});
  if (s.parts(0) > 1) s.write(is_in_range ? 1 : 0, 1);
}

void vote(Step& s) {
  const bool own = s.peek(1, 0, {}).bits != 0;
  const Bits met = __cudalab_match(s.word(2), own ? 1 : 0);
  const unsigned group = met >> 32;
  const unsigned alike = met;
  const unsigned ballot = own ? alike : group & ~alike;
  if (s.has("ballot")) return s.write(ballot);
  const bool holds = s.has("all") ? ballot == group : s.has("any") ? ballot != 0 : alike == group;
  s.write(holds ? 1 : 0);
}

void match(Step& s) {
  const Bits met = __cudalab_match(s.word(2), s.peek(1, 0, s.type()).bits);
  const unsigned alike = met;
  const bool is_unanimous = alike == met >> 32;
  s.write(s.has("any") || is_unanimous ? alike : 0);
  if (s.parts(0) > 1) s.write(is_unanimous ? 1 : 0, 1);
}

void reduce(Step& s) {
  const Loaded offer = s.peek(1, 0, {});
  __cudalab_cursor.origin = offer.origin;
  const Bits result = __cudalab_reduce(s.word(2), offer.bits, update_of(s), number_of(s.type()));
  s.put({result, __cudalab_cursor.origin});
}

void barrier(Step& s) {
  if (s.has("warp")) return __cudalab_sync_warp(s.word(0));
  const bool counts = s.has("red");
  const bool names_a_size = s.operands() == (counts ? 4 : 2);
  if (names_a_size && s.word(counts ? 2 : 1) < machine.running.block->size) {
    not_simulated(current_site(), "a barrier for part of a block");
  }
  // Hand-written code that gives warps roles has each wait at a line of its own.
  if (!counts) return __cudalab_unaligned_barrier();
  const bool needs_all = s.has("and");
  const int count = __cudalab_count_at_barrier(s.predicate(s.operands() - 1) != needs_all);
  s.write(s.has("popc") ? count : static_cast<int>((count != 0) != needs_all));
}

}  // namespace cudalab::sim::ptx
