// expect: clean
// Each member of a struct is set, but not its padding, which a copy of the whole takes along.
#include <cstdio>

struct Particle {
    int id;
    double x;
};

__global__ void place(Particle *all)
{
    all[threadIdx.x].id = threadIdx.x;
    all[threadIdx.x].x = 0.5;
}

__global__ void step(Particle *all)
{
    Particle own = all[threadIdx.x];
    own.x += own.id;
    all[threadIdx.x] = own;
}

int main()
{
    Particle *d_all, h_all[32];
    cudaMalloc(&d_all, sizeof h_all);
    place<<<1, 32>>>(d_all);
    step<<<1, 32>>>(d_all);
    cudaMemcpy(h_all, d_all, sizeof h_all, cudaMemcpyDeviceToHost);
    printf("%g\n", h_all[31].x);
    return cudaFree(d_all) != cudaSuccess || h_all[31].x != 31.5;
}
