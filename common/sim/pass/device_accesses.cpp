#include <algorithm>
#include <bit>

#include "sim/abi.hpp"
#include "sim/pass/accesses.hpp"
#include "sim/pass/steps.hpp"

namespace cudalab::pass {
namespace {

namespace abi = sim::abi;

constexpr unsigned kWidestAccess = 16;

bool is_entry_argument(Value root) {
  return LLVMIsAArgument(root) && name_of(LLVMGetParamParent(root)).ends_with(".entry");
}

/// A kernel's arguments, `threadIdx`, strings and tables of the compiler's need no watching.
bool is_always_readable(Value pointer) {
  Value root = root_of(pointer);
  return is_entry_argument(root) ||
         (LLVMIsAGlobalVariable(root) && !is_device_variable(root) && !is_garbage_source(root));
}

bool is_compared(Value value) {
  const Values users = users_of(value);
  return std::any_of(users.begin(), users.end(), [](Value user) {
    if (LLVMIsACastInst(user)) return is_compared(user);
    // `found |= 1` is `if (!found) found = 1`.
    if (opcode_of(user) == LLVMOr && LLVMIsAConstantInt(operand(user, 1))) return true;
    return LLVMIsACmpInst(user) || LLVMIsABranchInst(user);
  });
}

/// The same by any way, as for a flag that shares its word with a value. A local array is taken to
/// lead to a comparison.
bool reaches_comparison(Value value, Values& seen) {
  if (std::find(seen.begin(), seen.end(), value) != seen.end()) return false;
  seen.push_back(value);
  const Values users = users_of(value);
  return std::any_of(users.begin(), users.end(), [&](Value user) {
    if (LLVMIsAStoreInst(user)) return LLVMIsAAllocaInst(root_of(operand(user, 1))) != nullptr;
    return LLVMIsACmpInst(user) || LLVMIsABranchInst(user) || LLVMIsASwitchInst(user) ||
           reaches_comparison(user, seen);
  });
}

Details details_of(Value access, std::uint64_t bytes) {
  Values seen;
  const bool is_volatile = LLVMGetVolatile(access) != 0;
  const bool is_tested = LLVMIsALoadInst(access) &&
                         (is_volatile ? reaches_comparison(access, seen) : is_compared(access));
  const unsigned flags = (is_volatile ? abi::kVolatile : 0) | (is_tested ? abi::kCompared : 0);
  const auto widest = std::bit_floor(std::clamp<std::uint64_t>(bytes, 1, kWidestAccess));
  return {"", flags, std::min<unsigned>(LLVMGetAlignment(access), widest)};
}

unsigned alignment_of_argument(Value call, unsigned index) {
  LLVMAttributeRef alignment =
      LLVMGetCallSiteEnumAttribute(call, index + 1, LLVMGetEnumAttributeKindForName("align", 5));
  return alignment == nullptr
             ? 1
             : std::min<unsigned>(LLVMGetEnumAttributeValue(alignment), kWidestAccess);
}

/// What a copy of a `float4` or its kin needs, or else 1. The arguments' own alignments may be
/// less: for `*(float4*)&tile[i]`, clang gives that of a float, where nvcc makes one wide access.
unsigned alignment_of_vector(const Builder& b, Value copy) {
  const auto part_of = [](Value node, unsigned index) {
    Values parts(node != nullptr ? LLVMGetMDNodeNumOperands(node) : 0);
    if (index >= parts.size()) return Value{};
    LLVMGetMDNodeOperands(node, parts.data());
    return parts[index];
  };
  Value tag = LLVMGetMetadata(copy, LLVMGetMDKindIDInContext(b.context, "tbaa", 4));
  Value type_name = part_of(part_of(tag, 0), 2);
  unsigned size = 0;
  const char* text = type_name != nullptr ? LLVMGetMDString(type_name, &size) : nullptr;
  std::string_view name(text, size);  // Such as "_ZTS6float4".
  name.remove_prefix(std::min(name.size(), name.find_first_not_of("_ZTS0123456789")));
  if (name.starts_with('u')) name.remove_prefix(1);
  if (!name.ends_with('2') && !name.ends_with('4')) return 1;
  name.remove_suffix(1);
  for (const char* element : {"char", "short", "int", "long", "longlong", "float", "double"}) {
    if (name != element) continue;
    return std::min<unsigned>(LLVMConstIntGetZExtValue(operand(copy, 2)), kWidestAccess);
  }
  return 1;
}

/// A bit for each word of a copied struct that no member reaches into.
std::uint64_t padding_of(const Builder& b, Value copy) {
  constexpr std::uint64_t kWords = 64;
  Value members = LLVMGetMetadata(copy, LLVMGetMDKindIDInContext(b.context, "tbaa.struct", 11));
  if (members == nullptr) return 0;
  Values parts(LLVMGetMDNodeNumOperands(members));  // An offset, a size and a type for each.
  LLVMGetMDNodeOperands(members, parts.data());
  std::uint64_t padding = parts.empty() ? 0 : ~std::uint64_t{0};
  for (std::size_t i = 0; i + 1 < parts.size(); i += 3) {
    const std::uint64_t start = LLVMConstIntGetZExtValue(parts[i]);
    const std::uint64_t end =
        std::min<std::uint64_t>(start + LLVMConstIntGetZExtValue(parts[i + 1]), 4 * kWords);
    for (std::uint64_t byte = start; byte < end; ++byte) padding &= ~(std::uint64_t{1} << byte / 4);
  }
  return padding;
}

bool is_math_call(Value instruction) {
  const std::string name = callee_name(instruction);
  return name.starts_with("sincos") || name.starts_with("modf") || name.starts_with("frexp") ||
         name.starts_with("remquo");
}

class DeviceAccesses {
 public:
  DeviceAccesses(const Builder& builder, Sites& sites, Value function)
      : b(builder), sites_(sites), function_(function) {}

  void hook(Value instruction) {
    if (LLVMIsAPHINode(instruction)) return;
    b.before(instruction);
    if (LLVMIsALoadInst(instruction)) {
      load(instruction);
    } else if (LLVMIsAStoreInst(instruction)) {
      store(instruction);
    } else if (LLVMIsAMemSetInst(instruction)) {
      b.call("__cudalab_fill", b.nothing,
             {operand(instruction, 0), LLVMBuildZExt(b.at, operand(instruction, 1), b.i32, ""),
              length_of(instruction), site_of_side(instruction, 0)});
      replace(instruction);
    } else if (LLVMIsAMemIntrinsic(instruction)) {
      copy(instruction);
    } else if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction) ||
               LLVMIsAFenceInst(instruction)) {
      b.call("__cudalab_not_simulated", b.nothing, {b.text("the host's atomics in a kernel")});
    } else if (callee_name(instruction).starts_with("llvm.lifetime.")) {
      replace(instruction);  // Two locals must not share their place on the stack.
    } else if (is_math_call(instruction)) {
      store_results(instruction);
    }
  }

  /// Moves a local that stays in memory between red zones, and tells the runtime of it.
  void open(Value local) {
    if (!LLVMIsAConstantInt(operand(local, 0))) return;
    const std::uint64_t bytes = b.size_of(LLVMGetAllocatedType(local));
    const unsigned margin = std::max<unsigned>(LLVMGetAlignment(local), abi::kRedZoneBytes);
    Value room = b.local(function_, bytes + 2 * margin, std::max(LLVMGetAlignment(local), 4U));
    b.at_entry(function_);
    Value moved = b.offset(room, margin);
    b.call(
        "__cudalab_open_local", b.nothing,
        {moved, b.number(bytes), sites_.at(local, {source_name(name_of(local)), abi::kRedZone})});
    replace(local, moved);
  }

  /// The caller's copy of a struct lies where some earlier local's red zone may have been.
  void open_parameters() {
    b.at_entry(function_);
    for (unsigned i = 0; i < LLVMCountParams(function_); ++i) {
      if (Type type = by_value_type(function_, i)) {
        b.call("__cudalab_open_local", b.nothing,
               {LLVMGetParam(function_, i), b.number(b.size_of(type)), b.number(0)});
      }
    }
  }

 private:
  Value length_of(Value call) { return LLVMBuildZExtOrBitCast(b.at, operand(call, 2), b.i64, ""); }

  Value site_of_side(Value call, unsigned side) {
    return sites_.at(call, {.alignment = alignment_of_argument(call, side)});
  }

  /// A GPU cuts up what is not known to be aligned, such as a member of a packed struct.
  bool is_one_access(Value access, Type type) const {
    const std::uint64_t bytes = LLVMStoreSizeOfType(b.layout, type);
    const bool is_local =
        LLVMIsAAllocaInst(root_of(operand(access, LLVMIsAStoreInst(access) ? 1 : 0)));
    return fits_a_register(b, type) && std::has_single_bit(bytes) &&
           (is_local || LLVMGetAlignment(access) >= bytes);
  }

  /// A local through which a value is copied piece by piece.
  Value buffer_for(Type type) {
    Value buffer = b.local(function_, b.size_of(type), kWidestAccess);
    b.call("__cudalab_open_local", b.nothing, {buffer, b.number(b.size_of(type)), b.number(0)});
    return buffer;
  }

  void load(Value access) {
    Value pointer = operand(access, 0);
    Type type = LLVMTypeOf(access);
    const std::uint64_t bytes = LLVMStoreSizeOfType(b.layout, type);
    if (is_always_readable(pointer)) return;
    if (is_garbage_source(root_of(pointer))) return load_garbage(b, sites_, access);
    Value site = sites_.at(access, details_of(access, bytes));
    if (!is_one_access(access, type)) {
      Value buffer = buffer_for(type);
      b.call("__cudalab_copy", b.nothing,
             {buffer, pointer, b.number(bytes), site, site, b.number(0)});
      LLVMSetOperand(access, 0, buffer);
      return;
    }
    Type loaded = LLVMTypeOf(b.record({b.number(0), b.number(0)}));
    const bool is_plain = !LLVMGetVolatile(access) && LLVMGetAlignment(access) >= bytes;
    const bool is_shared_word = bytes == 4 && is_shared_variable(root_of(pointer));
    const std::string hook = is_shared_word ? "__cudalab_load_shared" : "__cudalab_load";
    Value result = is_plain && (bytes == 1 || bytes == 4)
                       ? b.call(hook + std::to_string(bytes), loaded, {pointer, site})
                       : b.call("__cudalab_load", loaded, {pointer, b.number(bytes), site});
    Value bits = b.call(
        "cudalab.with_origin", b.i64,
        {LLVMBuildExtractValue(b.at, result, 0, ""), LLVMBuildExtractValue(b.at, result, 1, "")});
    replace(access, b.from_bits(bits, type));
  }

  void store(Value access) {
    Value value = operand(access, 0);
    Value pointer = operand(access, 1);
    const std::uint64_t bytes = LLVMStoreSizeOfType(b.layout, LLVMTypeOf(value));
    Value site = sites_.at(access, details_of(access, bytes));
    if (!is_one_access(access, LLVMTypeOf(value))) {
      Value buffer = buffer_for(LLVMTypeOf(value));
      LLVMBuildStore(b.at, value, buffer);
      b.call("__cudalab_copy", b.nothing,
             {pointer, buffer, b.number(bytes), site, site, b.number(0)});
      return replace(access);
    }
    Value bits = b.to_bits(value);
    Value origin = b.call("cudalab.origin_of", b.i64, {bits});
    if (bytes == 4 && !LLVMGetVolatile(access) && LLVMGetAlignment(access) >= bytes) {
      b.call("__cudalab_store4", b.nothing, {pointer, bits, origin, site});
    } else {
      b.call("__cudalab_store", b.nothing, {pointer, bits, origin, b.number(bytes), site});
    }
    replace(access);
  }

  /// `sincosf` and its kin store through pointers, where no hook would see it.
  void store_results(Value call) {
    const std::string name = callee_name(call);
    const bool gives_int = name.starts_with("frexp") || name.starts_with("remquo");
    for (unsigned i = 1; i < LLVMGetNumArgOperands(call); ++i) {
      Value pointer = operand(call, i);
      if (LLVMTypeOf(pointer) != b.pointer) continue;
      Type type = gives_int ? b.i32 : LLVMTypeOf(operand(call, 0));
      Value result = b.local(function_, b.size_of(type), kWidestAccess);
      LLVMSetOperand(call, i, result);
      b.after(call);
      Value stored = LLVMBuildStore(b.at, LLVMBuildLoad2(b.at, type, result, ""), pointer);
      b.before(stored);
      store(stored);
    }
  }

  void copy(Value call) {
    Value source = root_of(operand(call, 1));
    if (is_garbage_source(source)) {
      b.call("__cudalab_spoil_local", b.nothing,
             {operand(call, 0), length_of(call), sites_.at(call, details_of_garbage(source))});
    } else {
      b.call("__cudalab_copy", b.nothing,
             {operand(call, 0), operand(call, 1), length_of(call), site_of_side(call, 0),
              site_of_side(call, 1), b.number(padding_of(b, call))});
    }
    replace(call);
  }

  const Builder& b;
  Sites& sites_;
  Value function_;
};

}  // namespace

void hook_wide_copies(const Builder& b, Sites& sites, Value function) {
  DeviceAccesses accesses(b, sites, function);
  for (Value call : instructions_of(function)) {
    if (!LLVMIsAMemCpyInst(call)) continue;
    const unsigned needed = alignment_of_vector(b, call);
    bool is_wide = false;
    for (const unsigned side : {0, 1}) {
      Value root = root_of(operand(call, side));
      const bool is_private =
          LLVMIsAAllocaInst(root) || is_always_readable(root) || is_garbage_source(root);
      if (is_private) continue;
      if (alignment_of_argument(call, side) < needed) {
        LLVMSetInstrParamAlignment(call, side + 1, needed);
      }
      is_wide |= alignment_of_argument(call, side) >= 4;
    }
    if (is_wide) accesses.hook(call);
  }
}

void hook_device_accesses(const Builder& b, Sites& sites, Value function) {
  DeviceAccesses accesses(b, sites, function);
  const Values instructions = instructions_of(function);
  Values locals;
  for (Value instruction : instructions) {
    if (LLVMIsAAllocaInst(instruction) && !is_copy_for_gdb(instruction))
      locals.push_back(instruction);
  }
  for (Value instruction : instructions) accesses.hook(instruction);
  for (Value local : locals) accesses.open(local);
  accesses.open_parameters();
}

}  // namespace cudalab::pass
