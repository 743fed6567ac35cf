// Graphs: capture and its errors, explicit nodes, updates and replay.

#include "expect.hpp"

__device__ int symbol;

__global__ void append(int* x, int digit) { *x = 10 * *x + digit; }
__global__ void add_up(int* sum, const int* a, const int* b) { *sum = *a + *b; }

cudaStream_t origin;
cudaStream_t other;
cudaEvent_t event;

void begin(cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
  OK(cudaStreamBeginCapture(origin, mode));
}

cudaGraph_t end() {
  cudaGraph_t graph = nullptr;
  OK(cudaStreamEndCapture(origin, &graph));
  return graph;
}

void make_wait(cudaStream_t waiter, cudaStream_t awaited) {
  OK(cudaEventRecord(event, awaited));
  OK(cudaStreamWaitEvent(waiter, event));
}

/// It takes the graph over.
cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0) {
  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphInstantiateWithFlags(&executable, graph, flags));
  OK(cudaGraphDestroy(graph));
  return executable;
}

void launch(cudaGraphExec_t executable) {
  OK(cudaGraphLaunch(executable, origin));
  OK(cudaStreamSynchronize(origin));
}

size_t count_nodes(cudaGraph_t graph) {
  size_t count = 0;
  OK(cudaGraphGetNodes(graph, nullptr, &count));
  return count;
}

void capture_across_streams() {
  const Array<int> x(3);
  cudaStreamCaptureStatus status{};
  begin();
  append<<<1, 1, 0, origin>>>(x.data(), 1);
  make_wait(other, origin);
  append<<<1, 1, 0, origin>>>(x.data(), 2);
  append<<<1, 1, 0, other>>>(x.data() + 1, 3);
  make_wait(origin, other);
  add_up<<<1, 1, 0, origin>>>(x.data() + 2, x.data(), x.data() + 1);
  OK(cudaStreamIsCapturing(other, &status));
  EXPECT(status, cudaStreamCaptureStatusActive);
  cudaGraph_t graph = end();
  OK(cudaStreamIsCapturing(other, &status));
  EXPECT(status, cudaStreamCaptureStatusNone);
  EXPECT(x[0], 0);
  EXPECT(count_nodes(graph), 4);
  REFUSED(cudaEventSynchronize(event), cudaErrorInvalidValue);
  REFUSED(cudaStreamWaitEvent(other, event), cudaErrorInvalidValue);

  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(cudaGraphDestroy(graph));
  OK(cudaGraphLaunch(executable, origin));
  OK(cudaGraphLaunch(executable, other));
  OK(cudaDeviceSynchronize());
  EXPECT(x[2], 1212 + 33);
  OK(cudaGraphExecDestroy(executable));
}

void capture_into_a_graph() {
  const Array<int> x(1);
  begin();
  append<<<1, 1, 0, origin>>>(x.data(), 1);
  cudaGraph_t graph = end();
  cudaGraphNode_t first = nullptr;
  size_t count = 1;
  OK(cudaGraphGetNodes(graph, &first, &count));
  OK(cudaStreamBeginCaptureToGraph(origin, graph, &first, nullptr, 1, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, origin>>>(x.data(), 2);
  EXPECT(end() == graph, true);
  cudaGraphExec_t executable = instantiate(graph);
  launch(executable);
  EXPECT(x[0], 12);
  OK(cudaGraphExecDestroy(executable));
}

/// Makes `call` during a capture, which has to survive unless `is_spoilt`.
template <class Call>
void expect_in_capture(const Call& call, cudaError_t status, bool is_spoilt,
                       cudaStreamCaptureMode mode, int line) {
  cudaGraph_t graph = nullptr;
  begin(mode);
  expect_equal(call(), status, "the call's status", line);
  expect_equal(cudaStreamEndCapture(origin, &graph),
               is_spoilt ? cudaErrorStreamCaptureInvalidated : cudaSuccess, "the capture's status",
               line);
  cudaGetLastError();
  if (graph != nullptr) OK(cudaGraphDestroy(graph));
}

#define IN_CAPTURE(mode, call, status, is_spoilt) \
  expect_in_capture([&] { return call; }, status, is_spoilt, cudaStreamCaptureMode##mode, __LINE__)

void rules_of_capture() {
  constexpr cudaError_t kUnsupported = cudaErrorStreamCaptureUnsupported;
  const Array<int> x(1);
  int value = 0;
  int* d_y = nullptr;
  cudaGraph_t graph = nullptr;
  begin();
  append<<<1, 1, 0, origin>>>(x.data(), 1);
  cudaGraphExec_t executable = instantiate(end());
  OK(cudaEventRecord(event, other));
  OK(cudaDeviceSynchronize());

  IN_CAPTURE(Relaxed, cudaStreamSynchronize(origin), kUnsupported, true);
  IN_CAPTURE(Relaxed, cudaStreamQuery(origin), kUnsupported, true);
  IN_CAPTURE(Relaxed, cudaDeviceSynchronize(), kUnsupported, true);
  IN_CAPTURE(Global, cudaStreamSynchronize(other), kUnsupported, true);
  IN_CAPTURE(Relaxed, cudaStreamSynchronize(other), cudaSuccess, false);
  IN_CAPTURE(Global, cudaEventSynchronize(event), kUnsupported, true);
  IN_CAPTURE(Global, cudaEventQuery(event), kUnsupported, true);
  IN_CAPTURE(Global, cudaMalloc(&d_y, 4), kUnsupported, true);
  IN_CAPTURE(Global, cudaMallocHost(&d_y, 4), kUnsupported, true);
  IN_CAPTURE(Relaxed, cudaMalloc(&d_y, 4), cudaSuccess, false);
  IN_CAPTURE(ThreadLocal, cudaFree(d_y), kUnsupported, true);
  IN_CAPTURE(Global, cudaFreeAsync(d_y, origin), cudaErrorInvalidValue, false);
  IN_CAPTURE(Global, cudaMemcpy(&value, d_y, 4, cudaMemcpyDefault), cudaErrorStreamCaptureImplicit,
             true);
  IN_CAPTURE(Global, cudaMemsetAsync(d_y, 0, 4), cudaErrorStreamCaptureImplicit, true);
  IN_CAPTURE(Global, cudaMemsetAsync(d_y, 0, 4, other), cudaSuccess, false);
  IN_CAPTURE(Global, cudaStreamWaitEvent(origin, event), cudaErrorStreamCaptureIsolation, true);
  IN_CAPTURE(Global, cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal),
             cudaErrorIllegalState, false);
  IN_CAPTURE(Global, cudaGraphLaunch(executable, origin), kUnsupported, true);
  IN_CAPTURE(Global, (cudaEventRecord(event, origin), cudaEventQuery(event)),
             cudaErrorCapturedEvent, true);
  REFUSED(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal), kUnsupported);
  REFUSED(cudaStreamEndCapture(origin, &graph), cudaErrorIllegalState);

  // A stream that does not block leaves the default stream free.
  OK(cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal));
  OK(cudaMemcpy(&value, x.data(), 4, cudaMemcpyDeviceToHost));
  OK(cudaStreamEndCapture(other, &graph));
  OK(cudaGraphDestroy(graph));

  begin();
  make_wait(other, origin);
  OK(cudaGraphDestroy(end()));
  begin();
  make_wait(other, origin);
  append<<<1, 1, 0, other>>>(x.data(), 1);
  REFUSED(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureUnjoined);
  EXPECT(graph == nullptr, true);
  OK(cudaFree(d_y));
  OK(cudaGraphExecDestroy(executable));
}

void explicit_nodes() {
  const Array<int> x(1);
  int* d_x = x.data();
  int* h_x = nullptr;
  int digit = 1;
  void* arguments[] = {static_cast<void*>(&d_x), &digit};
  OK(cudaMallocHost(&h_x, 4));
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t nodes[6] = {};
  const cudaMemsetParams fill{d_x, 0, 700, 4, 1, 1};
  const cudaKernelNodeParams kernel{(void*)append, 1, 1, 0, arguments, nullptr};
  const cudaHostNodeParams host{[](void* value) { *static_cast<int*>(value) *= -1; }, h_x};
  begin();
  append<<<1, 1, 0, origin>>>(d_x, 9);
  cudaGraph_t child = end();
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&nodes[1], graph, nullptr, 0, &kernel));
  OK(cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
  OK(cudaGraphAddChildGraphNode(&nodes[2], graph, &nodes[1], 1, child));
  OK(cudaGraphAddMemcpyNode1D(&nodes[3], graph, &nodes[2], 1, h_x, d_x, 4, cudaMemcpyDefault));
  OK(cudaGraphAddHostNode(&nodes[4], graph, &nodes[3], 1, &host));
  OK(cudaGraphAddMemcpyNodeToSymbol(&nodes[5], graph, &nodes[4], 1, symbol, h_x, 4, 0,
                                    cudaMemcpyHostToDevice));
  OK(cudaGraphDestroy(child));
#if CUDART_VERSION >= 13000
  const auto add_edge = [&](cudaGraph_t to, cudaGraphNode_t a, cudaGraphNode_t b) {
    return cudaGraphAddDependencies(to, &a, &b, nullptr, 1);
  };
#else
  const auto add_edge = [&](cudaGraph_t to, cudaGraphNode_t a, cudaGraphNode_t b) {
    return cudaGraphAddDependencies(to, &a, &b, 1);
  };
#endif
  OK(add_edge(graph, nodes[0], nodes[1]));
  REFUSED(add_edge(graph, nodes[0], nodes[1]), cudaErrorInvalidValue);

  cudaGraphNode_t roots[2] = {};
  size_t count = 2;
  cudaGraphNodeType type{};
  cudaKernelNodeParams stored{};
  digit = 2;
  OK(cudaGraphGetRootNodes(graph, roots, &count));
  EXPECT(count == 1 && roots[0] == nodes[0], true);
  OK(cudaGraphNodeGetType(nodes[2], &type));
  EXPECT(type, cudaGraphNodeTypeGraph);
  OK(cudaGraphKernelNodeGetParams(nodes[1], &stored));
  EXPECT(*static_cast<int*>(stored.kernelParams[1]), 1);
  REFUSED(cudaGraphKernelNodeGetParams(nodes[0], &stored), cudaErrorInvalidValue);

  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphKernelNodeSetParams(nodes[1], &kernel));
  launch(executable);
  EXPECT(*h_x, -70019);
  OK(cudaGraphExecKernelNodeSetParams(executable, nodes[1], &kernel));
  launch(executable);
  EXPECT(*h_x, -70029);
  OK(cudaGraphNodeSetEnabled(executable, nodes[1], 0));
  launch(executable);
  OK(cudaMemcpyFromSymbol(&digit, symbol, 4));
  EXPECT(digit, -7009);
  OK(cudaGraphExecDestroy(executable));

  cudaGraph_t clone = nullptr;
  OK(cudaGraphClone(&clone, graph));
  OK(cudaGraphNodeFindInClone(&roots[0], nodes[5], clone));
  OK(cudaGraphDestroyNode(roots[0]));
  EXPECT(10 * count_nodes(graph) + count_nodes(clone), 65);
  OK(add_edge(graph, nodes[5], nodes[0]));
  REFUSED(cudaGraphInstantiate(&executable, graph, 0), cudaErrorInvalidValue);
  OK(cudaGraphDestroy(clone));
  OK(cudaGraphDestroy(graph));
  OK(cudaFreeHost(h_x));
}

void updates() {
  const Array<int> x(1);
  const auto appending = [&](std::initializer_list<int> digits) {
    begin();
    for (const int digit : digits) append<<<1, 1, 0, origin>>>(x.data(), digit);
    return end();
  };
  cudaGraphExec_t executable = instantiate(appending({1, 2}));
  cudaGraph_t alike = appending({3, 4});
  cudaGraph_t longer = appending({5, 6, 7});
  cudaGraphExecUpdateResultInfo outcome{};
  launch(executable);
  OK(cudaGraphExecUpdate(executable, alike, &outcome));
  REFUSED(cudaGraphExecUpdate(executable, longer, &outcome), cudaErrorGraphExecUpdateFailure);
  EXPECT(outcome.result, cudaGraphExecUpdateErrorTopologyChanged);
  launch(executable);
  EXPECT(x[0], 1234);
  OK(cudaGraphDestroy(alike));
  OK(cudaGraphDestroy(longer));
  OK(cudaGraphExecDestroy(executable));
}

void memory_and_events_of_a_graph() {
  const Array<int> x(1);
  int* d_scratch = nullptr;
  int* d_kept = nullptr;
  begin();
  OK(cudaMallocAsync(&d_scratch, 4, origin));
  OK(cudaMallocAsync(&d_kept, 4, origin));
  OK(cudaMemsetAsync(d_scratch, 0, 4, origin));
  append<<<1, 1, 0, origin>>>(d_scratch, 4);
  add_up<<<1, 1, 0, origin>>>(d_kept, d_scratch, d_scratch);
  OK(cudaFreeAsync(d_scratch, origin));
  OK(cudaEventRecordWithFlags(event, origin, cudaEventRecordExternal));
  cudaGraphExec_t executable = instantiate(end());
  launch(executable);
  REFUSED(cudaGraphLaunch(executable, origin), cudaErrorInvalidValue);
  OK(cudaFree(d_kept));
  OK(cudaGraphLaunch(executable, origin));
  OK(cudaStreamWaitEvent(other, event));
  add_up<<<1, 1, 0, other>>>(x.data(), d_kept, d_kept);
  OK(cudaDeviceSynchronize());
  OK(cudaGraphExecDestroy(executable));
  OK(cudaFree(d_kept));
  EXPECT(x[0], 16);
}

int main() {
  OK(cudaStreamCreate(&origin));
  OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  OK(cudaEventCreate(&event));
  capture_across_streams();
  capture_into_a_graph();
  explicit_nodes();
  updates();
  memory_and_events_of_a_graph();
  rules_of_capture();
  OK(cudaEventDestroy(event));
  OK(cudaStreamDestroy(other));
  OK(cudaStreamDestroy(origin));
  return summary();
}
