/// @file
/// `benchmark_times PROBLEM CASE [LIBRARY SYMBOL]...` prints the microseconds that each function
/// takes on a GPU for one case. It checks no result: the answers' own tests do.

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "cudalab.hpp"
#include "lab03_dot_product/problem.hpp"
#include "lab04_conv1d/problem.hpp"
#include "lab05_matrix_add/problem.hpp"
#include "lab09_transpose/problem.hpp"
#include "lab10_matmul/problem.hpp"
#include "lab11_histogram/problem.hpp"
#include "lab12_scan/problem.hpp"
#include "lab13_sort/problem.hpp"
#include "lab14_sparse/problem.hpp"
#include "lab15_stencil/problem.hpp"
#include "lab16_attention/problem.hpp"
#include "lab17_tensor_cores/problem.hpp"
#include "support/error.hpp"

namespace cudalab::benchmark {
namespace {

using namespace problem;

struct Function {
  void* library;
  void* address;
};

/// Filling a large buffer empties the cache, and keeps the GPU busy during the first launch.
double median_us(const std::function<void()>& call) {
  constexpr double kMostUs = 100'000;
  static const Scratch<char> d_junk("d_junk", 256 << 20);
  call();
  std::vector<double> times;
  while (times.size() < 9 && std::reduce(times.begin(), times.end()) < kMostUs) {
    EventTimer timer;
    CUDA_CHECK(cudaMemsetAsync(d_junk.pointer, 0, d_junk.bytes()));
    timer.start();
    call();
    times.push_back(1000 * timer.stop_ms());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

template <class LabProblem, class Signature>
void time_all(const Case& values, const std::vector<Function>& functions) {
  const LabProblem problem(values);
  for (const Function& function : functions) {
    if constexpr (std::is_same_v<Signature, decltype(conv1d_constant)>) {
      problem.call(reinterpret_cast<decltype(&upload_filter)>(
          dlsym(function.library, "_Z13upload_filterPKfi")));
    }
    fmt::print("{:.1f}\n",
               median_us([&] { problem.call(reinterpret_cast<Signature*>(function.address)); }));
  }
}

int print_times(const std::vector<std::string>& words) {
  const std::map<std::string, decltype(&time_all<Scan, decltype(scan_tuned)>)> problems{
      {"dot", time_all<DotProduct, decltype(dot_tuned)>},
      {"conv", time_all<Convolution, decltype(conv1d_global)>},
      {"constant_conv", time_all<Convolution, decltype(conv1d_constant)>},
      {"elementwise", time_all<MatrixSum, decltype(matrix_add_tuned)>},
      {"transpose", time_all<Transpose, decltype(transpose_tuned)>},
      {"matmul", time_all<Matmul, decltype(matmul_tuned)>},
      {"histogram", time_all<Histogram, decltype(histogram_tuned)>},
      {"scan", time_all<Scan, decltype(scan_tuned)>},
      {"compact", time_all<Compaction, decltype(keep_positive)>},
      {"merge", time_all<Merge, decltype(merge_sorted)>},
      {"split", time_all<Split, decltype(split_by_bit)>},
      {"sort", time_all<Sort, decltype(sort_tuned)>},
      {"spmv", time_all<SparseProduct, decltype(spmv_tuned)>},
      {"stencil", time_all<HeatStep, decltype(heat_step)>},
      {"softmax", time_all<Softmax, decltype(softmax_rows)>},
      {"attention", time_all<Attention, decltype(attention_tuned)>},
      {"hgemm", time_all<HalfMatmul, decltype(hgemm_tuned)>}};
  if (words.size() < 2 || words.size() % 2 != 0 || !problems.contains(words[0])) {
    throw UsageError("usage: benchmark_times PROBLEM CASE [LIBRARY SYMBOL]...");
  }
  // Values with names are held to the simulator's limits.
  Case values = parse_case(words[1]);
  for (Value& value : values) value.name.clear();

  std::vector<Function> functions;
  for (std::size_t i = 2; i < words.size(); i += 2) {
    void* library = dlopen(words[i].c_str(), RTLD_NOW | RTLD_LOCAL);
    void* address = library == nullptr ? nullptr : dlsym(library, words[i + 1].c_str());
    if (address == nullptr) throw SetupError(dlerror());
    functions.push_back({library, address});
  }
  cudaMemPool_t pool = nullptr;
  std::uint64_t everything = UINT64_MAX;
  CUDA_CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
  CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &everything));
  problems.at(words[0])(values, functions);
  return kExitSuccess;
}

}  // namespace
}  // namespace cudalab::benchmark

int main(int argc, char** argv) {
  return cudalab::exit_status_of(
      [&] { return cudalab::benchmark::print_times({argv + 1, argv + argc}); });
}
