/// @file
/// LLVM's C interface, made brief. That interface stays the same from one version to the next.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cudalab::pass {

using Value = LLVMValueRef;
using Type = LLVMTypeRef;
using Block = LLVMBasicBlockRef;
using Values = std::vector<Value>;

/// Host and device versions of a function share a name, so the device's get this in front.
constexpr std::string_view kDevicePrefix = "device.";

std::string name_of(Value value);
void rename(Value value, std::string_view name);

/// The name that the source gives a symbol, with no namespace and no parameters.
std::string source_name(std::string symbol);

/// Whether it holds one of the source's variables or parameters, and is no temporary.
bool is_named_local(Value value);

inline bool is_device(Value global) { return name_of(global).starts_with(kDevicePrefix); }

/// Of an instruction or a constant expression; 0 for anything else.
int opcode_of(Value value);
inline Value operand(Value value, unsigned index) { return LLVMGetOperand(value, index); }
inline bool is_a(Type type, LLVMTypeKind kind) { return LLVMGetTypeKind(type) == kind; }
inline bool is_call(Value value) { return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value); }

/// Of integers, for the quotient or the remainder.
inline bool is_division(Value value) {
  const int opcode = opcode_of(value);
  return opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem;
}

/// The name of the function that an instruction calls; empty if it calls none by name.
std::string callee_name(Value instruction);

// These lists are copies, so the code may change during a walk.
Values functions_of(LLVMModuleRef module);
Values globals_of(LLVMModuleRef module);
Values instructions_of(Value function);
Values users_of(Value value);
Values arguments_of(Value call);

inline Value function_of(Value instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

/// What a pointer was derived from by indexing and casts.
Value root_of(Value pointer);

/// Removes an instruction, and gives its users `value`, if there is one.
void replace(Value instruction, Value value = nullptr);

LLVMAttributeRef find_attribute(Value function, LLVMAttributeIndex index, std::string_view name);
void add_attribute(Value function, std::string_view name, std::uint64_t value = 0);
void remove_attribute(Value function, std::string_view name);

/// The type that a parameter points to, if it is a struct passed by value.
Type by_value_type(Value function, unsigned parameter);

/// A module, and the means to add to it.
struct Builder {
  explicit Builder(LLVMModuleRef to_change);

  /// New instructions go there, and take that instruction's line.
  void before(Value instruction) const;
  void after(Value instruction) const;
  void at_entry(Value function) const;

  [[nodiscard]] Value number(std::uint64_t value) const { return LLVMConstInt(i64, value, 0); }
  [[nodiscard]] Value text(std::string_view characters) const;
  [[nodiscard]] Value record(Values fields) const;

  /// A private global that holds `value`.
  [[nodiscard]] Value global(Value value) const;

  /// A pointer to the first of the records, and their count, as abi::Table has them.
  [[nodiscard]] Value table(Values records) const;

  /// A global that another module defines.
  [[nodiscard]] Value import(const std::string& name, Type type) const;

  /// Starts an internal function, and moves to its first block.
  [[nodiscard]] Value define(const std::string& name, std::vector<Type> parameters) const;

  /// Declares the function by its arguments, if need be.
  Value call(const std::string& function, Type result, Values arguments) const;
  Value intrinsic(std::string_view name, std::vector<Type> overloads, Values arguments) const;

  [[nodiscard]] Value offset(Value pointer, std::uint64_t bytes) const;
  [[nodiscard]] Value local(Value function, std::uint64_t bytes, unsigned alignment) const;

  /// Converts between a value of up to 8 bytes and its bits.
  [[nodiscard]] Value to_bits(Value value) const;
  [[nodiscard]] Value from_bits(Value bits, Type type) const;

  [[nodiscard]] std::uint64_t size_of(Type type) const { return LLVMABISizeOfType(layout, type); }

  /// The address of a field of abi::Cursor.
  [[nodiscard]] Value cursor(std::size_t field_offset) const;

  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMTargetDataRef layout;
  LLVMBuilderRef at;
  Type nothing, pointer, i8, i16, i32, i64;
};

}  // namespace cudalab::pass
