// Labs that were written for release 1.0 may use these names, though no lab of this course does.

#include "check/check.hpp"
#include "check/runtime.hpp"
#include "measure/elementwise.hpp"

// NOLINTBEGIN(misc-unused-using-decls)
using cudalab::check::cuda_allocate;
using cudalab::check::cuda_release;
using cudalab::check::exact_factors;
using cudalab::check::expect_dot_product;
using cudalab::check::expect_equal;
using cudalab::check::expect_products;
using cudalab::check::expect_sums;
using cudalab::check::require_cuda;
using cudalab::measure::random_whole_floats;
// NOLINTEND(misc-unused-using-decls)

template struct cudalab::measure::Elementwise<std::plus<float>>;
