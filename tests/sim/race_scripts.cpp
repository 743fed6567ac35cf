#include "race_scripts.hpp"

#include <cuda_runtime.h>
#include <cudalab_hooks.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "sim/abi.hpp"
#include "sim/control.hpp"

namespace cudalab::sim {
namespace {

constexpr int kRaceStatus = 42;

// This file does not go through the pass, so it has its own sites and calls the hooks itself.
abi::SiteRecord plain_record{"script", "", nullptr, 1, 1, 1, 0, 0, 4};
abi::SiteRecord volatile_record{"script", "", nullptr, 2, 1, 1, 0, abi::kVolatile, 4};
const auto plain_site = reinterpret_cast<Site>(&plain_record);
const auto volatile_site = reinterpret_cast<Site>(&volatile_record);

const Script* running_script = nullptr;
void* shared_words = nullptr;
int* global_words = nullptr;

void update(int* word, device::Update how) {
  device::atomic(word, how, device::Number::signed_integer, device::Order::classic,
                 device::Scope::device, 1, 0);
}

void take_step(const Step& step, int index, int* word, int* flags) {
  __cudalab_cursor.site = plain_site;
  switch (step.type) {
    case Step::read:
      __cudalab_load_shared4(word, plain_site);
      return;
    case Step::write:  // Storing the same value twice would be forgiven.
      return __cudalab_store4(word, 1000 * (index + 1), 0, plain_site);
    case Step::atomic:
      return update(word, device::Update::bit_xor);
    case Step::barrier:
      return __cudalab_barrier();
    case Step::sync_warp:
      return __cudalab_sync_warp(step.threads >> threadIdx.x / 32 * 32);
    case Step::signal:
      __cudalab_fence(device::Scope::device);
      return update(&flags[index], device::Update::exchange);
    case Step::await:
      while (__cudalab_load(&flags[step.word], 4, volatile_site).bits == 0) {
      }
  }
}

void run_thread(const void* /*arguments*/) {
  const Script& script = *running_script;
  for (std::size_t i = 0; i < script.size(); ++i) {
    const Step& step = script[i];
    if (step.block != blockIdx.x || (step.threads >> threadIdx.x & 1) == 0) continue;
    int* words = step.is_shared ? static_cast<int*>(shared_words) : global_words;
    take_step(step, static_cast<int>(i), words + step.word % kScriptWords,
              global_words + kScriptWords);
  }
  // Lanes that have ended would count as having come to any later __syncwarp.
  __cudalab_cursor.site = plain_site;
  __cudalab_barrier();
}

void run_script(const Script& script) {
  running_script = &script;
  const std::size_t bytes = (kScriptWords + script.size()) * sizeof(int);
  cudaMalloc(&global_words, bytes);
  cudaMemset(global_words, 0, bytes);

  const abi::KernelRecord kernel{&script, run_thread, "script", "", {}, 0, 0, "script"};
  const abi::VariableRecord shared{&shared_words,
                                   nullptr,
                                   nullptr,
                                   "shared",
                                   kScriptWords * 4,
                                   4,
                                   static_cast<std::uint64_t>(Space::shared)};
  const abi::ModuleRecord module{{&kernel, 1}, {&shared, 1}, {}, {}, {}};
  __cudalab_register(&module);
  cudaLaunchKernel(kernel.stub, kScriptBlocks, kScriptThreads, nullptr, 0, nullptr);
}

bool collide(const Step& a, const Step& b) {
  const bool is_same_word =
      a.word == b.word && a.is_shared == b.is_shared && (!a.is_shared || a.block == b.block);
  return a.is_access() && b.is_access() && is_same_word &&
         (a.type != b.type || a.type == Step::write);
}

}  // namespace

bool simulator_finds_race(const Script& script) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    set_reporter([](const Finding& finding) {
      if (finding.kind == Kind::race && finding.severity == Severity::error) _exit(kRaceStatus);
    });
    run_script(script);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (status != 0 && WEXITSTATUS(status) != kRaceStatus) throw std::runtime_error("another fault");
  return status != 0;
}

bool oracle_finds_race(const Script& script) {
  const std::size_t count = script.size();
  std::vector<std::vector<bool>> follows(count, std::vector<bool>(count));
  for (std::size_t later = 0; later < count; ++later) {
    const Step& b = script[later];
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const Step& a = script[earlier];
      const bool share_a_thread = a.block == b.block && (a.threads & b.threads) != 0;
      if (!share_a_thread && (b.type != Step::await || b.word != earlier)) continue;
      follows[later][earlier] = true;
      for (std::size_t i = 0; i < earlier; ++i) {
        if (follows[earlier][i]) follows[later][i] = true;
      }
    }
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (collide(script[earlier], b) && !follows[later][earlier]) return true;
    }
  }
  return false;
}

}  // namespace cudalab::sim
