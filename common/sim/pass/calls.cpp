#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_set>

#include "sim/abi.hpp"
#include "sim/pass/steps.hpp"
#include "support/text.hpp"

namespace cudalab::pass {
namespace {

namespace abi = sim::abi;

/// A hook that needs no site in the cursor: it has one among its arguments.
bool knows_its_site(const std::string& callee) {
  constexpr std::array kHooks{"load", "store", "fill", "open_local", "spoil_local", "host_"};
  return callee == "__cudalab_copy" ||
         std::any_of(kHooks.begin(), kHooks.end(), [&](const char* hook) {
           return callee.starts_with(std::string("__cudalab_") + hook);
         });
}

bool is_traced_call(Value instruction) {
  const std::string callee = callee_name(instruction);
  return is_call(instruction) && !callee.starts_with("llvm.") && !callee.starts_with("cudalab.") &&
         !knows_its_site(callee);
}

bool may_divide_by_zero(Value instruction) {
  return is_division(instruction) && is_a(LLVMTypeOf(instruction), LLVMIntegerTypeKind) &&
         (!LLVMIsAConstant(operand(instruction, 1)) || LLVMIsNull(operand(instruction, 1)));
}

/// Whether the function returns this value, or what it points to.
bool is_returned(Value value) {
  const Values users = users_of(value);
  return std::any_of(users.begin(), users.end(), [](Value user) {
    return LLVMIsAReturnInst(user) || (LLVMIsALoadInst(user) && is_returned(user));
  });
}

/// In `cudaMalloc(&d_a, bytes)`, the allocation is called `d_a`.
std::string variable_at(Value pointer) {
  if (LLVMIsAArgument(pointer) || (LLVMIsAAllocaInst(pointer) && is_returned(pointer))) {
    return abi::kCallersName;
  }
  const bool is_named = LLVMIsAAllocaInst(pointer) || LLVMIsAGlobalVariable(pointer) ||
                        (LLVMIsAGetElementPtrInst(pointer) &&
                         is_a(LLVMGetGEPSourceElementType(pointer), LLVMStructTypeKind));
  return is_named ? source_name(name_of(pointer)) : "";
}

/// In `d_a = helper(n)` and in `helper(&d_a, n)`, what the helper allocates is called `d_a` too.
std::string variable_from(Value call) {
  if (is_returned(call)) return abi::kCallersName;
  if (name_of(call).find(kAssigned) != kNowhere) return source_name(name_of(call));
  Values addresses = arguments_of(call);
  std::erase_if(addresses, [](Value one) { return !is_named_local(one); });
  return addresses.size() == 1 ? variable_at(addresses[0]) : "";
}

Details details_of_call(Value call) {
  const std::string name = source_name(callee_name(call));
  const bool is_api = std::ranges::any_of(
      std::array<std::string_view, 3>{"cuda", "cublas", "curand"}, [&](std::string_view prefix) {
        return name.starts_with(prefix) && std::isupper(name[prefix.size()]) != 0;
      });
  if (!is_api && name != "__cudalab_atomic") {
    return {is_device(function_of(call)) ? "" : variable_from(call)};
  }
  return {is_api && LLVMGetNumArgOperands(call) != 0 ? variable_at(operand(call, 0)) : "",
          LLVMGetFirstUse(call) == nullptr ? abi::kResultUnused : 0U};
}

/// Calls `hook` unless `is_fine` holds. The test is inlined, so the usual case costs no call.
template <class Test>
Value guard(const Builder& b, const std::string& hook, unsigned count, const Test& is_fine) {
  const std::string name = "cudalab.guard." + hook;
  if (Value known = LLVMGetNamedFunction(b.module, name.c_str())) return known;
  Value function = b.define(name, std::vector(count, b.i64));
  add_attribute(function, "alwaysinline");
  Values parameters(count);
  LLVMGetParams(function, parameters.data());
  Block report = LLVMAppendBasicBlockInContext(b.context, function, "");
  Block done = LLVMAppendBasicBlockInContext(b.context, function, "");
  LLVMBuildCondBr(b.at, is_fine(parameters), done, report);
  LLVMPositionBuilderAtEnd(b.at, report);
  add_attribute(LLVMGetCalledValue(b.call(hook, b.nothing, parameters)), "cold");
  LLVMBuildBr(b.at, done);
  LLVMPositionBuilderAtEnd(b.at, done);
  LLVMBuildRetVoid(b.at);
  return function;
}

void check_index(const Builder& b, Sites& sites, Value mark) {
  Value check = guard(b, "__cudalab_bad_index", 3, [&](const Values& given) {
    return LLVMBuildICmp(b.at, LLVMIntULT, given[0], given[1], "");
  });
  Value name = LLVMGetInitializer(operand(mark, 2));
  std::size_t size = 0;
  const char* text = LLVMIsAConstantDataArray(name) ? LLVMGetAsString(name, &size) : "";
  b.before(mark);
  b.call(name_of(check), b.nothing, {operand(mark, 0), operand(mark, 1), sites.at(mark, {text})});
  replace(mark);
}

void check_divisor(const Builder& b, Sites& sites, Value division) {
  Value check = guard(b, "__cudalab_bad_divisor", 2,
                      [&](const Values& given) { return LLVMBuildIsNotNull(b.at, given[0], ""); });
  b.before(division);
  Value is_usable = LLVMBuildIsNotNull(b.at, operand(division, 1), "");
  b.call(name_of(check), b.nothing,
         {LLVMBuildZExt(b.at, is_usable, b.i64, ""), sites.at(division)});
}

void check_origin(const Builder& b, Value mark, const char* hook) {
  Value check =
      guard(b, hook, 2, [&](const Values& given) { return LLVMBuildIsNull(b.at, given[0], ""); });
  b.before(mark);
  b.call(name_of(check), b.nothing, arguments_of(mark));
  replace(mark);
}

void enter_stretch(const Builder& b, Value mark) {
  Value enter = guard(b, "__cudalab_stretch", 2, [&](const Values& /*given*/) {
    return LLVMBuildIsNull(
        b.at, LLVMBuildLoad2(b.at, b.i8, b.import("__cudalab_is_profiled", b.i8), ""), "");
  });
  b.before(mark);
  b.call(name_of(enter), b.nothing, arguments_of(mark));
  replace(mark);
}

/// Every loop has a jump to a block that stands no later than the jump does.
void count_steps(const Builder& b, Sites& sites, Value function, bool is_placed) {
  std::unordered_set<Block> seen;
  for (Block block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    seen.insert(block);
    Value jump = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); ++i) {
      if (!seen.contains(LLVMGetSuccessor(jump, i))) continue;
      b.before(jump);
      b.call("__cudalab_step", b.nothing, {is_placed ? sites.at(jump) : b.number(0)});
      break;
    }
  }
}

/// Makes the function's abi::Frame, with the host's locals that a copy could overrun.
Value open_frame(const Builder& b, Sites& sites, Value function, const Values& instructions) {
  Values locals;
  for (Value one : instructions) {
    const bool is_fixed = LLVMIsAAllocaInst(one) && LLVMIsAConstant(operand(one, 0));
    if (is_fixed && !is_device(function) && is_named_local(one)) locals.push_back(one);
  }
  Value frame = b.local(function, sizeof(abi::Frame) + locals.size() * sizeof(abi::Extent), 8);
  b.at_entry(function);
  Value top = b.cursor(offsetof(abi::Cursor, frame));
  Value site = sites.at(instructions.back());
  Values words{LLVMBuildLoad2(b.at, b.pointer, top, ""), site, b.offset(frame, sizeof(abi::Frame)),
               b.number(locals.size())};
  for (Value local : locals) {
    words.insert(words.end(), {local, b.number(b.size_of(LLVMGetAllocatedType(local))),
                               b.text(source_name(name_of(local)))});
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    LLVMBuildStore(b.at, words[i], b.offset(frame, i * sizeof(void*)));
  }
  LLVMBuildStore(b.at, frame, top);
  b.call("__cudalab_step", b.nothing, {b.number(0)});  // Recursion has to count too.

  for (Value one : instructions) {
    if (!LLVMIsAReturnInst(one) && !LLVMIsAResumeInst(one)) continue;
    b.before(one);
    LLVMBuildStore(b.at, words[0], top);
  }
  return frame;
}

bool calls_device_code(Value instruction) {
  const std::string callee = callee_name(instruction);
  return is_call(instruction) && (callee.empty() || callee.starts_with(kDevicePrefix));
}

/// A kernel into which everything was inlined is on nobody's way.
bool needs_frame(Sites& sites, Value function, const Values& instructions) {
  if (!name_of(function).ends_with(".entry")) return is_device(function) || sites.is_own(function);
  return std::any_of(instructions.begin(), instructions.end(), calls_device_code);
}

}  // namespace

void track_calls(const Builder& b, Sites& sites, Value function) {
  const Values instructions = instructions_of(function);
  const bool is_placed = is_device(function) || sites.is_own(function);
  count_steps(b, sites, function, is_placed);
  if (!is_placed) return;

  Value frame = needs_frame(sites, function, instructions)
                    ? open_frame(b, sites, function, instructions)
                    : nullptr;
  for (Value instruction : instructions) {
    if (callee_name(instruction) == "cudalab.index") {
      check_index(b, sites, instruction);
    } else if (callee_name(instruction) == "cudalab.rely") {
      check_origin(b, instruction, "__cudalab_rely");
    } else if (callee_name(instruction) == "cudalab.escape") {
      check_origin(b, instruction, "__cudalab_escape");
    } else if (callee_name(instruction) == "cudalab.stretch") {
      enter_stretch(b, instruction);
    } else if (may_divide_by_zero(instruction)) {
      check_divisor(b, sites, instruction);
    } else if (is_traced_call(instruction)) {
      Value site = sites.at(instruction, details_of_call(instruction));
      b.before(instruction);
      LLVMBuildStore(b.at, site, b.cursor(offsetof(abi::Cursor, site)));
      if (frame == nullptr) continue;
      LLVMBuildStore(b.at, site, b.offset(frame, offsetof(abi::Frame, site)));
      // An exception may have left frames behind.
      LLVMBuildStore(b.at, frame, b.cursor(offsetof(abi::Cursor, frame)));
      if (is_device(function) && callee_name(instruction).empty()) {
        b.call("__cudalab_check_callee", b.nothing, {LLVMGetCalledValue(instruction)});
      }
    }
  }
}

void redirect_host_library(const Builder& b) {
  // The mangled names are the forms of `new` and `delete`, and of starting and awaiting threads.
  const char* names =
      "memcpy memmove memset malloc calloc realloc free __assert_fail "
      "_Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm "
      "pthread_create pthread_join pthread_detach pthread_exit pthread_barrier_wait "
      "pthread_cond_wait _ZNSt6thread4joinEv _ZNSt6thread6detachEv "
      "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE "
      "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE";
  for (const std::string& name : split(names, ' ')) {
    Value function = LLVMGetNamedFunction(b.module, name.c_str());
    if (function != nullptr && LLVMIsDeclaration(function)) rename(function, "__wrap_" + name);
  }
}

}  // namespace cudalab::pass
