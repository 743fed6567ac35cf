/// @file
/// Lab 14's bench: spmv_tuned() against cuSPARSE.

#include "measure/bench.hpp"

#include <cusparse.h>

#include "cudalab.hpp"
#include "problem.hpp"

namespace cudalab::measure {
namespace {

void check_cusparse(cusparseStatus_t status) {
  if (status == CUSPARSE_STATUS_SUCCESS) return;
  throw SetupError(std::string("cuSPARSE failed: ") + cusparseGetErrorString(status));
}

/// One product by cuSPARSE. Like an answer, it takes its scratch memory from the pool, and
/// learns about the matrix, while the clock runs.
class CusparseProduct {
 public:
  explicit CusparseProduct(const problem::SparseProduct& p) {
    check_cusparse(cusparseCreate(&handle_));
    check_cusparse(cusparseCreateCsr(&a_, p.rows, p.rows, p.nonzeros, p.row_start.pointer,
                                     p.column.pointer, p.value.pointer, CUSPARSE_INDEX_32I,
                                     CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    check_cusparse(cusparseCreateDnVec(&x_, p.rows, p.x.pointer, CUDA_R_32F));
    check_cusparse(cusparseCreateDnVec(&y_, p.rows, p.y.pointer, CUDA_R_32F));
    check_cusparse(cusparseSpMV_bufferSize(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &kOne, a_, x_,
                                           &kZero, y_, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
                                           &scratch_bytes_));
  }
  CusparseProduct(const CusparseProduct&) = delete;
  CusparseProduct& operator=(const CusparseProduct&) = delete;
  ~CusparseProduct() {
    cusparseDestroyDnVec(y_);
    cusparseDestroyDnVec(x_);
    cusparseDestroySpMat(a_);
    cusparseDestroy(handle_);
  }

  void run() const {
    void* d_scratch = nullptr;
    CUDA_CHECK(cudaMallocAsync(&d_scratch, scratch_bytes_, nullptr));
    check_cusparse(cusparseSpMV(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &kOne, a_, x_, &kZero,
                                y_, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, d_scratch));
    CUDA_CHECK(cudaFreeAsync(d_scratch, nullptr));
  }

 private:
  static constexpr float kOne = 1;
  static constexpr float kZero = 0;

  cusparseHandle_t handle_ = nullptr;
  cusparseSpMatDescr_t a_ = nullptr;
  cusparseDnVecDescr_t x_ = nullptr;
  cusparseDnVecDescr_t y_ = nullptr;
  std::size_t scratch_bytes_ = 0;
};

void bench_matrix(Experiment& experiment, std::size_t rows, const char* shape) {
  problem::SparseProduct product({rows, shape});
  const CusparseProduct cusparse(product);
  // It computes y = A x + 0 y, so it is spared the NaNs with which an output starts.
  const Version vendor{.name = "cusparseSpMV",
                       .run = [&] { cusparse.run(); },
                       .prepare = [&] { CUDA_CHECK(cudaMemset(product.y, 0, product.y.bytes())); }};
  bench(experiment, fmt::format("sparse product, {}, {} rows", shape, count_text(rows)), product,
        spmv_tuned, {vendor});
}

}  // namespace

void experiment_main(Experiment& experiment) {
  const std::size_t entries =
      experiment.fit({.usual = 1 << 25, .device_bytes = 32, .host_bytes = 24});
  bench_matrix(experiment, entries / 16, "banded");
  bench_matrix(experiment, entries / 11, "power_law");  // Its average row has about 11 entries.
}

}  // namespace cudalab::measure
