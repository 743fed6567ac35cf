/// @file
/// The runtime API for errors.

#include "sim/api/call.hpp"

using namespace cudalab::sim;

cudaError_t cudaGetLastError() {
  return api_call([] { return machine.errors.take(); });
}

cudaError_t cudaPeekAtLastError() {
  return api_call([] { return machine.errors.peek(); });
}

const char* cudaGetErrorName(cudaError_t status) {
#define CUDALAB_NAME(name, value, text) \
  if (status == (name)) return #name;
  CUDALAB_ERRORS(CUDALAB_NAME)
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t status) {
#define CUDALAB_TEXT(name, value, text) \
  if (status == (name)) return text;
  CUDALAB_ERRORS(CUDALAB_TEXT)
  return "unrecognized error code";
}
