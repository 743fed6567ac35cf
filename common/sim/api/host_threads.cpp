/// @file
/// Host threads, as when each drives a GPU. A thread runs to its end as soon as it is started, with
/// its own current device, and what it has waited for counts for others only once they join it.

#include <pthread.h>

#include <memory>
#include <thread>
#include <utility>

#include "sim/machine/machine.hpp"

using namespace cudalab::sim;

namespace {

/// Runs and frees what libstdc++ hands to a new thread, given its `unique_ptr`.
void run_thread_state(void* owner);

// The state's type is private, and only an explicit instantiation may name a private type.
template <class State>
struct ThreadStateAccess {
  friend void run_thread_state(void* owner) {
    std::exchange(*static_cast<std::unique_ptr<State>*>(owner), nullptr)->_M_run();
  }
};
template struct ThreadStateAccess<std::thread::_State>;

/// Returns the thread's handle, which is never 0.
template <class Body>
pthread_t run_host_thread(const Body& body) {
  const int device = std::exchange(machine.current_device, 0);
  void* result = nullptr;
  Frontier awaited =
      machine.streams.run_aside({}, [&] { result = machine.errors.in_other_thread(body); });
  machine.current_device = device;
  machine.ended_threads.push_back({std::move(awaited), result});
  return machine.ended_threads.size();
}

void* join_host_thread(pthread_t handle) {
  EndedThread& thread = machine.ended_threads.at(handle - 1);
  machine.streams.await(std::exchange(thread.awaited, {}));
  return thread.result;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int __wrap_pthread_create(pthread_t* handle, const void* /*options*/, void* (*body)(void*),
                          void* argument) {
  *handle = run_host_thread([&] { return body(argument); });
  return 0;
}

int __wrap_pthread_join(pthread_t handle, void** result) {
  void* value = join_host_thread(handle);
  if (result != nullptr) *result = value;
  return 0;
}

// A std::thread is just its handle. These two start and join one.
void __wrap__ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE(
    pthread_t* handle, void* state) {
  *handle = run_host_thread([&] {
    run_thread_state(state);
    return nullptr;
  });
}

// std::async calls it by a pointer to a member, in which an odd address means a virtual function.
[[gnu::aligned(2)]] void __wrap__ZNSt6thread4joinEv(pthread_t* handle) {
  join_host_thread(std::exchange(*handle, 0));
}

#define CUDALAB_NEEDS_REAL_THREADS(name)                                          \
  void __wrap_##name() {                                                          \
    not_simulated(current_site(), "host threads that must run at the same time"); \
  }
CUDALAB_NEEDS_REAL_THREADS(pthread_barrier_wait)
CUDALAB_NEEDS_REAL_THREADS(pthread_cond_wait)
CUDALAB_NEEDS_REAL_THREADS(pthread_detach)
CUDALAB_NEEDS_REAL_THREADS(pthread_exit)
CUDALAB_NEEDS_REAL_THREADS(_ZNSt6thread6detachEv)
CUDALAB_NEEDS_REAL_THREADS(_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)
}
#pragma GCC visibility pop
