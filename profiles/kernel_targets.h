// The instruction sets that the kernels are compiled for. Include it before foreach_target.h.
#pragma once

// Vectors whose size is unknown at compile time cannot be held in a struct. NEON serves instead.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
