#include <algorithm>
#include <bit>
#include <unordered_set>

#include "sim/abi.hpp"
#include "sim/pass/steps.hpp"

namespace cudalab::pass {
namespace {

using Set = std::unordered_set<Value>;

/// A local array most often ends up in registers.
bool loads_memory(Value instruction) {
  const std::string callee = callee_name(instruction);
  return callee == "__cudalab_atomic" || (callee.starts_with("__cudalab_load") &&
                                          !LLVMIsAAllocaInst(root_of(operand(instruction, 0))));
}

/// A loop with a constant step and bound is unrolled, and its counter is then a constant too.
bool is_plain_counter(Value phi) {
  const Values users = users_of(phi);
  const auto is_bound = [](Value user) {
    return LLVMIsAICmpInst(user) && LLVMIsAConstant(operand(user, 1));
  };
  const auto is_step = [&](Value user) {
    return LLVMIsABinaryOperator(user) && LLVMIsAConstant(operand(user, 1)) &&
           std::ranges::count(users_of(user), phi) != 0;
  };
  return std::ranges::any_of(users, is_bound) && std::ranges::any_of(users, is_step);
}

/// Adds a value and all that is computed from it, within one block or, if that is null, anywhere.
void add_dependents(Set& found, Value value, Block within) {
  for (Values open{value}; !open.empty();) {
    Value one = open.back();
    open.pop_back();
    const bool is_outside =
        within != nullptr && (LLVMGetInstructionParent(one) != within || LLVMIsAPHINode(one));
    if (is_outside || !found.insert(one).second) continue;
    for (Value user : users_of(one)) open.push_back(user);
  }
}

bool is_real(Value value) {
  return is_a(LLVMTypeOf(value), LLVMFloatTypeKind) || is_a(LLVMTypeOf(value), LLVMDoubleTypeKind);
}

/// Floating point. Division and the library's functions take several instructions.
void count_real(sim::abi::Stretch& stretch, Value instruction) {
  const std::string callee = callee_name(instruction);
  const bool is_fused = callee.starts_with("llvm.fma");
  const int opcode = opcode_of(instruction);
  const bool is_basic = is_fused || opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul;
  const bool is_quick = is_basic || callee.find("max") != std::string::npos ||
                        callee.find("min") != std::string::npos || callee.starts_with("llvm.fabs");
  if (!is_quick && opcode != LLVMFDiv && !is_call(instruction)) return;
  if (opcode == LLVMFMul && LLVMGetFirstUse(instruction) == nullptr) return;
  const bool is_double = is_a(LLVMTypeOf(instruction), LLVMDoubleTypeKind);
  stretch.operations += is_fused ? 2 : 1;
  if (is_double) stretch.double_operations += is_fused ? 2 : 1;
  stretch.half_instructions += (is_quick ? 2 : 16) * (is_double ? 2 : 1);
}

bool serves_only_addresses(Value instruction) {
  if (LLVMIsAGetElementPtrInst(instruction) || callee_name(instruction) == "cudalab.index")
    return true;
  return (LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction)) &&
         std::ranges::all_of(users_of(instruction), serves_only_addresses);
}

/// An optimiser merges or removes about half of the work on integers. Addresses are counted with
/// their accesses.
unsigned integer_halves(Value instruction) {
  if (is_division(instruction)) return LLVMIsAConstant(operand(instruction, 1)) ? 2 : 30;
  const bool computes = LLVMIsABinaryOperator(instruction) || LLVMIsACmpInst(instruction) ||
                        LLVMIsASelectInst(instruction) ||
                        (LLVMIsABranchInst(instruction) && LLVMIsConditional(instruction));
  return computes && !serves_only_addresses(instruction) ? 1 : 0;
}

/// Whether a branch or another load's address waits for this load from global memory.
bool is_needed_at_once(Value load) {
  if (callee_name(load).starts_with("__cudalab_load_shared")) return false;
  Set dependents;
  add_dependents(dependents, load, LLVMGetInstructionParent(load));
  return std::ranges::any_of(dependents, [&](Value one) {
    return LLVMIsABranchInst(one) || (one != load && loads_memory(one));
  });
}

}  // namespace

// What does not vary is computed once, ahead of all loops, and so counts only in the first block.
void mark_stretches(const Builder& b, Sites& sites, Value function) {
  Set varying;
  for (Value one : instructions_of(function)) {
    if (loads_memory(one) || (LLVMIsAPHINode(one) && !is_plain_counter(one)))
      add_dependents(varying, one, nullptr);
  }
  for (Block block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    sim::abi::Stretch stretch;
    // Arguments and indices have to be fetched.
    if (block == LLVMGetEntryBasicBlock(function)) stretch.half_instructions = 28;
    Value first = nullptr;
    Value placed = nullptr;
    for (Value one = LLVMGetFirstInstruction(block); one; one = LLVMGetNextInstruction(one)) {
      if (LLVMIsAPHINode(one) || LLVMIsAAllocaInst(one)) continue;
      if (first == nullptr) first = one;
      if (placed == nullptr && sites.own_location(one) != nullptr) placed = one;
      if (is_real(one)) {
        count_real(stretch, one);
      } else if (varying.contains(one) || block == LLVMGetEntryBasicBlock(function)) {
        stretch.half_instructions += integer_halves(one);
      }
      if (loads_memory(one) && is_needed_at_once(one)) stretch.needs_its_loads = 1;
    }
    Value site = sites.at(placed != nullptr ? placed : first);
    b.before(first);
    b.call("cudalab.stretch", b.nothing, {site, b.number(std::bit_cast<std::uint64_t>(stretch))});
  }
}

}  // namespace cudalab::pass
