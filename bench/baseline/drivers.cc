#include "bench/baseline/drivers.h"

namespace flownav::bench {

Drivers BuiltDrivers() { return {FLOWNAV_DRIVER, FLOWNAV_BASELINE_DRIVER}; }

}  // namespace flownav::bench
