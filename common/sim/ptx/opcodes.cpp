#include "sim/ptx/opcodes.hpp"

#include <bit>
#include <cmath>

#include "sim/machine/grid.hpp"
#include "support/text.hpp"

namespace cudalab::sim::ptx {
namespace {

struct Opcode {
  std::string_view name;
  void (*run)(Step&);

  /// Those that it takes beside types and roundings. Any other might change the result, and so is
  /// refused.
  std::string_view modifiers{};
};

constexpr std::string_view kArithmetic = "lo hi wide cc sat ftz relu approx full";
constexpr std::string_view kComparison =
    "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor ftz";
constexpr std::string_view kBarrier = "cta warp sync aligned all red popc and or";

#define CUDALAB_SPACES "global shared shared::cta local const "
#define CUDALAB_ORDERS "weak volatile mmio relaxed acquire release acq_rel sc cta gpu gl sys "
#define CUDALAB_HINTS                                                                       \
  "ca cg cs lu cv wb wt nc L1 L2 L2::64B L2::128B L2::256B L2::cache_hint L1::no_allocate " \
  "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L2::evict_normal "   \
  "L2::evict_unchanged L2::evict_first L2::evict_last "
constexpr std::string_view kAccess = CUDALAB_SPACES CUDALAB_ORDERS CUDALAB_HINTS "v2 v4";
constexpr std::string_view kAtomic =
    CUDALAB_SPACES CUDALAB_ORDERS "L2::cache_hint noftz add min max and or xor inc dec exch cas";

void ignore(Step& /*s*/) {}

constexpr Opcode kOpcodes[] = {
    {"add", add, kArithmetic},
    {"addc", add_with_carry, "cc"},
    {"sub", subtract, kArithmetic},
    {"subc", subtract_with_borrow, "cc"},
    {"mul", multiply, kArithmetic},
    {"mad", multiply_add, kArithmetic},
    {"fma", multiply_add, kArithmetic},
    {"madc", multiply_add_with_carry, "lo hi cc"},
    {"mul24", multiply_24, "lo hi"},
    {"mad24", multiply_24, "lo hi"},
    {"div", divide, kArithmetic},
    {"rem", remainder_of},
    {"abs", absolute, "ftz"},
    {"neg", negate, "ftz"},
    {"min", minimum, "ftz NaN"},
    {"max", maximum, "ftz NaN"},
    {"sad", add_difference},
    {"dp4a", dot_product},
    {"dp2a", dot_product, "lo hi"},
    {"copysign", copy_sign},
    {"rcp", reciprocal, "approx ftz"},
    {"sqrt", square_root, "approx ftz"},
    {"rsqrt", [](Step& s) { approximate(s, [](double x) { return 1 / sqrt(x); }); }, "approx ftz"},
    {"ex2", [](Step& s) { approximate(s, std::exp2); }, "approx ftz"},
    {"lg2", [](Step& s) { approximate(s, std::log2); }, "approx ftz"},
    {"sin", [](Step& s) { approximate(s, std::sin); }, "approx ftz"},
    {"cos", [](Step& s) { approximate(s, std::cos); }, "approx ftz"},
    {"tanh", [](Step& s) { approximate(s, std::tanh); }, "approx"},
    {"setp", set_predicate, kComparison},
    {"set", set_value, kComparison},
    {"cvt", convert, "rni rzi rmi rpi sat satfinite ftz relu"},

    {"mov", move_bits},
    {"selp", select_one},
    {"slct", select_by_sign, "ftz"},
    {"and", [](Step& s) { s.write_selection(s.read(1) & s.read(2)); }},
    {"or", [](Step& s) { s.write_selection(s.read(1) | s.read(2)); }},
    {"xor", [](Step& s) { s.write(s.read(1) ^ s.read(2)); }},
    {"not", [](Step& s) { s.write(s.read(1) ^ low_bits(s.type().width)); }},
    {"cnot", [](Step& s) { s.write(s.read(1) == 0 ? 1 : 0); }},
    {"lop3", look_up_logic},
    {"shl", shift_left},
    {"shr", shift_right},
    {"shf", funnel_shift, "l r clamp wrap"},
    {"bfe", extract_field},
    {"bfi", insert_field},
    {"bmsk", make_mask, "clamp wrap"},
    {"szext", extend_field, "clamp wrap"},
    {"prmt", permute_bytes, "f4e b4e rc8 ecl ecr rc16"},
    {"brev", reverse_bits},
    {"popc", [](Step& s) { s.write(std::popcount(s.read(1))); }},
    {"clz", [](Step& s) { s.write(s.type().width - std::bit_width(s.read(1))); }},
    {"bfind", find_top_bit, "shiftamt"},

    {"ld", load, kAccess},
    {"ldu", load, kAccess},
    {"st", store, kAccess},
    {"atom", update_and_fetch, kAtomic},
    {"red", update_only, kAtomic},
    {"fence", fence, CUDALAB_ORDERS},
    {"membar", fence, CUDALAB_ORDERS},
    {"cvta", convert_address, CUDALAB_SPACES "to"},
    {"isspacep", test_space, CUDALAB_SPACES},
    {"cp", copy_async, CUDALAB_SPACES CUDALAB_HINTS "async commit_group wait_group wait_all"},
    {"prefetch", ignore, kAccess},
    {"prefetchu", ignore, kAccess},
    {"applypriority", ignore, kAccess},
    {"createpolicy", [](Step& s) { s.write(0); }, CUDALAB_HINTS "global fractional range cvt"},

    {"shfl", shuffle, "sync up down bfly idx"},
    {"vote", vote, "sync all any uni ballot"},
    {"match", match, "sync any all"},
    {"redux", reduce, "sync add min max and or xor"},
    {"activemask", [](Step& s) { s.write(__cudalab_active_mask()); }},
    {"bar", barrier, kBarrier},
    {"barrier", barrier, kBarrier},

    {"ldmatrix", load_matrices, "sync aligned m8n8 x1 x2 x4 trans shared shared::cta"},
    {"movmatrix", transpose_matrix, "sync aligned m8n8 trans"},
    {"mma", multiply_matrices,
     "sync aligned row col satfinite m8n8k4 m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32"},

    {"bra", [](Step& s) { s.jump(); }, "uni"},
    {"nanosleep", [](Step&) { __cudalab_sleep(); }},
    {"exit", [](Step&) { exit_thread(); }},
    {"trap", [](Step&) { __cudalab_trap(); }},
    {"brkpt", [](Step&) { __cudalab_trap(); }},
};

#undef CUDALAB_HINTS
#undef CUDALAB_ORDERS
#undef CUDALAB_SPACES

std::optional<Type> type_named(std::string_view name) {
  static constexpr std::pair<std::string_view, Type> kTypes[] = {
      {"pred", {.width = 1}},
      {"f16", {Type::floating, 16, Format::f16}},
      {"f16x2", {Type::floating, 16, Format::f16, 2}},
      {"bf16", {Type::floating, 16, Format::bf16}},
      {"bf16x2", {Type::floating, 16, Format::bf16, 2}},
      {"tf32", {Type::floating, 32, Format::tf32}},
      {"f32", {Type::floating, 32, Format::f32}},
      {"f64", {Type::floating, 64, Format::f64}},
      // As NVVM's intrinsics spell them.
      {"f", {Type::floating, 32, Format::f32}},
      {"d", {Type::floating, 64, Format::f64}},
  };
  for (const auto& [known, type] : kTypes) {
    if (known == name) return type;
  }
  for (const unsigned width : {8, 16, 32, 64}) {
    if (name.empty() || name.substr(1) != std::to_string(width)) continue;
    if (name[0] == 's') return Type{Type::signed_integer, width};
    if (name[0] == 'u' || name[0] == 'b') return Type{Type::unsigned_integer, width};
  }
  return std::nullopt;
}

}  // namespace

Decoded decode(const Instruction& instruction) {
  Decoded decoded{instruction};
  std::vector<std::string> words(1);
  for (const char c : instruction.name) {
    if (c == '.') {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  const Opcode* opcode = nullptr;
  for (const Opcode& one : kOpcodes) {
    if (one.name == words.at(0)) opcode = &one;
  }
  if (opcode == nullptr) return decoded;

  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (const auto type = type_named(*word)) {
      decoded.types.push_back(*type);
      continue;
    }
    if (!is_among(*word, opcode->modifiers) && !is_among(*word, "rn rna rz rm rp")) return decoded;
    decoded.modifiers.push_back(*word);
    if (is_among(*word, "rz rzi")) decoded.rounding = Rounding::rz;
    if (is_among(*word, "rm rmi")) decoded.rounding = Rounding::rd;
    if (is_among(*word, "rp rpi")) decoded.rounding = Rounding::ru;
    if (*word == "rna") decoded.rounding = Rounding::rna;
  }
  decoded.run = opcode->run;
  return decoded;
}

}  // namespace cudalab::sim::ptx
