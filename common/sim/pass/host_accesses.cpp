#include "sim/abi.hpp"
#include "sim/pass/accesses.hpp"
#include "sim/pass/steps.hpp"

namespace cudalab::pass {
namespace {

namespace abi = sim::abi;

void watch_on_host(const Builder& b, Sites& sites, Value access, bool is_own) {
  const bool reads = LLVMIsALoadInst(access) != nullptr;
  Type type = LLVMTypeOf(reads ? access : operand(access, 0));
  const bool is_volatile = LLVMGetVolatile(access) || LLVMGetOrdering(access) != 0;
  b.before(access);
  Value origin =
      b.call(reads ? "__cudalab_host_read" : "__cudalab_host_write", reads ? b.i64 : b.nothing,
             {operand(access, reads ? 0 : 1), b.number(LLVMStoreSizeOfType(b.layout, type)),
              is_own || is_volatile ? sites.at(access, {"", is_volatile ? abi::kVolatile : 0U})
                                    : b.number(0)});
  if (!reads || !is_own || type == b.pointer || !fits_a_register(b, type)) return;

  b.after(access);
  Value marked = b.call("cudalab.with_origin", b.i64, {b.number(0), origin});
  LLVMReplaceAllUsesWith(access, b.from_bits(marked, type));
  b.before(marked);
  LLVMSetOperand(marked, 0, b.to_bits(access));
}

}  // namespace

void hook_host_accesses(const Builder& b, Sites& sites, Value function) {
  const bool is_own = sites.is_own(function);
  for (Value access : instructions_of(function)) {
    const bool reads = LLVMIsALoadInst(access) != nullptr;
    if (reads && is_garbage_source(root_of(operand(access, 0)))) {
      load_garbage(b, sites, access);
    } else if (LLVMIsAMemCpyInst(access) && is_garbage_source(operand(access, 1))) {
      // A local whose address is taken is not followed, but it does not start as 0 by luck.
      Type type = LLVMGlobalGetValueType(operand(access, 1));
      b.before(access);
      if (fits_a_register(b, type) && !is_a(type, LLVMPointerTypeKind)) {
        LLVMBuildStore(b.at, b.from_bits(garbage(b), type), operand(access, 0));
      }
      replace(access);
    } else if (LLVMIsAMemIntrinsic(access)) {
      const bool fills = LLVMIsAMemSetInst(access) != nullptr;
      b.before(access);
      Value second = operand(access, 1);
      b.call(fills ? "memset" : "memmove", b.pointer,
             {operand(access, 0), fills ? LLVMBuildZExt(b.at, second, b.i32, "") : second,
              LLVMBuildZExtOrBitCast(b.at, operand(access, 2), b.i64, "")});
      replace(access);
    } else if (reads || LLVMIsAStoreInst(access)) {
      watch_on_host(b, sites, access, is_own);
    }
  }
}

}  // namespace cudalab::pass
