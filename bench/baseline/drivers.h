// The paths of two builds of flownav_driver.
#pragma once

#include <string>

namespace flownav::bench {

struct Drivers {
  std::string today;
  std::string baseline;
};

// Where the build puts them. The baseline's is there once the target flownav_baseline is built.
Drivers BuiltDrivers();

}  // namespace flownav::bench
