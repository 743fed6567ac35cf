/// @file
/// The C interface to asynchronous copies from global to shared memory.
#pragma once
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include "cuda_awbarrier_primitives.h"

CUDALAB_DEVICE void __pipeline_memcpy_async(void* to_shared, const void* from_global,
                                            size_t size_and_align, size_t zeros = 0) {
  __cudalab_async_copy(to_shared, from_global, size_and_align, size_and_align - zeros);
}
CUDALAB_DEVICE void __pipeline_commit() { __cudalab_async_commit(); }
/// NVIDIA's leaves at most 8 groups open.
CUDALAB_DEVICE void __pipeline_wait_prior(size_t prior) {
  __cudalab_async_wait(prior < 8 ? prior : 8);
}
CUDALAB_DEVICE void __pipeline_arrive_on(__mbarrier_t* barrier) {
  cudalab::device::barrier_at(barrier).adopt_copies();
}
