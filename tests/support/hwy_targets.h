// Highway's list of instruction sets, without those that the kernels are not compiled for.
#pragma once

// clang-format off
#include "profiles/kernel_targets.h"
#include "hwy/targets.h"
// clang-format on
