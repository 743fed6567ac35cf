#include <map>
#include <set>

#include "sim/abi.hpp"
#include "sim/pass/steps.hpp"

namespace cudalab::pass {
namespace {

using sim::Space;

constexpr unsigned kSharedSpace = 3;
constexpr unsigned kConstantSpace = 4;

unsigned address_space(Value global) { return LLVMGetPointerAddressSpace(LLVMTypeOf(global)); }

Space space_of(Value variable) {
  if (address_space(variable) == kSharedSpace) return Space::shared;
  if (address_space(variable) == kConstantSpace) return Space::constant;
  const char* section = LLVMGetSection(variable);
  return section != nullptr && section == std::string_view(".managed") ? Space::managed
                                                                       : Space::device;
}

bool is_dynamic_shared(Value variable) {
  return space_of(variable) == Space::shared && LLVMIsDeclaration(variable);
}

Type element_of(Type type) {
  return is_a(type, LLVMArrayTypeKind) ? element_of(LLVMGetElementType(type)) : type;
}

/// Adds the functions and variables that `value` refers to, however indirectly.
void add_references(Value value, std::set<Value>& found) {
  if (!LLVMIsAConstant(value) || LLVMIsAConstantInt(value) || !found.insert(value).second) return;
  for (Value user : LLVMIsAFunction(value) ? instructions_of(value) : Values{value}) {
    for (int i = 0; i < LLVMGetNumOperands(user); ++i) add_references(operand(user, i), found);
  }
}

Value describe_kernel(const Builder& b, const Kernel& kernel) {
  std::set<Value> references;
  add_references(kernel.entry, references);
  std::uint64_t shared_bytes = 0;
  std::string dynamic_name;
  for (Value one : references) {
    if (!is_shared_variable(one)) continue;
    shared_bytes += b.size_of(LLVMGlobalGetValueType(one));
    if (is_dynamic_shared(one)) dynamic_name = std::max(dynamic_name, source_name(name_of(one)));
  }
  LLVMSetLinkage(kernel.entry, LLVMInternalLinkage);
  return b.record({kernel.stub, kernel.entry, b.text(kernel.name), b.text(dynamic_name),
                   b.table(kernel.parameters), b.number(shared_bytes), b.number(kernel.max_threads),
                   b.text(kernel.symbol)});
}

/// Makes code find variables through pointers, since the runtime gives each a place of its own.
class Indirection {
 public:
  explicit Indirection(const Builder& builder) : b(builder) {}

  void add(Value variable, Value address) { addresses_[variable] = address; }

  void apply_to(Value function) {
    for (Value instruction : instructions_of(function)) {
      for (int i = 0; i < LLVMGetNumOperands(instruction); ++i) {
        if (!refers(operand(instruction, i))) continue;
        b.before(LLVMIsAPHINode(instruction)
                     ? LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function))
                     : instruction);
        Value& in_entry = for_phis_[{function, operand(instruction, i)}];
        // A phi's operands from one block have to be one and the same.
        if (LLVMIsAPHINode(instruction) && in_entry == nullptr) {
          in_entry = rebuilt(operand(instruction, i));
        }
        LLVMSetOperand(instruction, i,
                       LLVMIsAPHINode(instruction) ? in_entry : rebuilt(operand(instruction, i)));
      }
    }
  }

 private:
  bool refers(Value value) const {
    if (!LLVMIsAConstantExpr(value)) return addresses_.contains(value);
    for (int i = 0; i < LLVMGetNumOperands(value); ++i) {
      if (refers(operand(value, i))) return true;
    }
    return false;
  }

  /// A constant expression, as instructions.
  Value rebuilt(Value value) const {
    if (!refers(value)) return value;
    if (!LLVMIsAConstantExpr(value)) {
      return LLVMBuildLoad2(b.at, LLVMTypeOf(value), addresses_.at(value), "");
    }
    Values parts(LLVMGetNumOperands(value));
    for (unsigned i = 0; i < parts.size(); ++i) parts[i] = rebuilt(operand(value, i));
    const auto opcode = static_cast<LLVMOpcode>(opcode_of(value));
    if (opcode == LLVMGetElementPtr) {
      return LLVMBuildGEP2(b.at, LLVMGetGEPSourceElementType(value), parts[0], &parts[1],
                           parts.size() - 1, "");
    }
    return parts.size() == 1 ? LLVMBuildCast(b.at, opcode, parts[0], LLVMTypeOf(value), "")
                             : LLVMBuildBinOp(b.at, opcode, parts[0], parts[1], "");
  }

  const Builder& b;
  std::map<Value, Value> addresses_;
  std::map<std::pair<Value, Value>, Value> for_phis_;
};

/// The pointer through which code finds a variable. It is as visible as the variable was.
Value address_of(const Builder& b, Value variable) {
  if (is_dynamic_shared(variable)) return b.import("__cudalab_dynamic_shared", b.pointer);
  Value address = b.import(name_of(variable) + ".address", b.pointer);
  if (LLVMIsDeclaration(variable)) return address;
  LLVMSetInitializer(address, LLVMConstNull(b.pointer));
  LLVMSetLinkage(address, LLVMGetLinkage(variable));
  return address;
}

Value describe_variable(const Builder& b, Value variable, Value address, Value twin) {
  Type type = LLVMGlobalGetValueType(variable);
  const Space space = space_of(variable);
  Value none = LLVMConstNull(b.pointer);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  LLVMSetSection(variable, "");
  describe_through_pointer(b, variable, address);
  return b.record({address,
                   space == Space::shared ? none : LLVMConstPointerCast(variable, b.pointer),
                   twin != nullptr ? twin : none, b.text(source_name(name_of(variable))),
                   b.number(b.size_of(type)), b.number(b.size_of(element_of(type))),
                   b.number(static_cast<std::uint64_t>(space))});
}

Value extent_of(const Builder& b, Value global) {
  return b.record({global, b.number(b.size_of(LLVMGlobalGetValueType(global))),
                   b.text(source_name(name_of(global)))});
}

bool is_called_indirectly(Value function) {
  for (Value user : users_of(function)) {
    if (!is_call(user) || LLVMGetCalledValue(user) != function) return true;
  }
  return false;
}

/// Runs before the constructors of the student's globals, which may launch kernels.
void register_at_load(const Builder& b, Value record) {
  Value function = b.define("cudalab.register", {});
  b.call("__cudalab_register", b.nothing, {b.global(record)});
  LLVMBuildRetVoid(b.at);
  Value pointer = b.global(function);
  LLVMSetSection(pointer, ".init_array.00101");
}

}  // namespace

bool is_device_variable(Value global) {
  return LLVMIsAGlobalVariable(global) && is_device(global) && address_space(global) != 0;
}

bool is_shared_variable(Value global) {
  return is_device_variable(global) && space_of(global) == Space::shared;
}

void register_module(const Builder& b, const Program& program) {
  if (Value kept = LLVMGetNamedGlobal(b.module, kKeptName)) LLVMDeleteGlobal(kept);
  Values kernels, variables, constants, functions, host_variables;
  for (const Kernel& kernel : program.kernels) kernels.push_back(describe_kernel(b, kernel));
  for (Value function : functions_of(b.module)) {
    if (is_device(function) && is_called_indirectly(function)) functions.push_back(function);
  }

  std::map<std::string, Value> twins;
  for (const auto& [variable, twin] : program.shadows) twins[variable] = twin;
  Indirection indirection(b);
  for (Value global : globals_of(b.module)) {
    const std::string name = name_of(global);
    const bool is_defined = !LLVMIsDeclaration(global);
    if (is_device_variable(global)) {
      Value address = address_of(b, global);
      Value twin = twins[name];
      indirection.add(global, address);
      if (twin != nullptr && LLVMIsGlobalConstant(twin)) {
        // nvcc lets host code read a constant, wherever it is said to live.
        Value value = LLVMGetInitializer(global);
        if (is_defined && LLVMTypeOf(value) == LLVMGlobalGetValueType(twin))
          LLVMSetInitializer(twin, value);
      } else if (twin != nullptr) {
        indirection.add(twin, address);
      }
      if (is_defined) variables.push_back(describe_variable(b, global, address, twin));
    } else if (is_defined && is_device(global)) {
      constants.push_back(extent_of(b, global));
    } else if (is_defined && !name.empty() && name.find('.') == std::string::npos &&
               !LLVMIsThreadLocal(global) && !LLVMIsGlobalConstant(global)) {
      host_variables.push_back(extent_of(b, global));
    }
  }
  for (Value function : functions_of(b.module)) indirection.apply_to(function);
  register_at_load(b, b.record({b.table(kernels), b.table(variables), b.table(constants),
                                b.table(functions), b.table(host_variables)}));
}

}  // namespace cudalab::pass
