/// @file
/// The simulator's stand-in for NVIDIA's header of the same name: all that nvcc offers unasked.
#pragma once
#define __CUDA_RUNTIME_H__

#ifndef __cplusplus
#include "cudalab_c_api.h"
#else

#include "cudalab_libc.h"

#include "channel_descriptor.h"
#include "cuda_device_runtime_api.h"
#include "cuda_runtime_api.h"
#include "device_functions.h"
#include "device_launch_parameters.h"
#include "driver_functions.h"
#include "library_types.h"
#include "math_functions.h"

#endif
