/// @file
/// What the hooking of device code and of host code have in common.
#pragma once

#include "sim/control.hpp"
#include "sim/pass/steps.hpp"

namespace cudalab::pass {

inline bool fits_a_register(const Builder& b, Type type) {
  return !is_a(type, LLVMStructTypeKind) && !is_a(type, LLVMArrayTypeKind) &&
         LLVMStoreSizeOfType(b.layout, type) <= 8;
}

inline Value garbage(const Builder& b) {
  return b.number(std::uint64_t{sim::kUnsetWord} << 32 | sim::kUnsetWord);
}

inline void load_garbage(const Builder& b, Sites& sites, Value load) {
  Type type = LLVMTypeOf(load);
  if (LLVMGetFirstUse(load) == nullptr || !fits_a_register(b, type)) return replace(load);
  Value origin = sites.at(load, details_of_garbage(root_of(operand(load, 0))));
  b.before(load);
  replace(load, b.from_bits(b.call("cudalab.with_origin", b.i64, {garbage(b), origin}), type));
}

}  // namespace cudalab::pass
