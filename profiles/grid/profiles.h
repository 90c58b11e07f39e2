// All the profiles of a world, each made when it is first named.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "flownav/grid_profile.h"
#include "flownav/limits.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

class Profiles {
 public:
  explicit Profiles(const GridGeometry& geometry) : geometry_(geometry) {}

  const GridGeometry& geometry() const { return geometry_; }

  Grid& grid(uint8_t profile) { return Touch(profile).grid; }
  GridProfile& profile(uint8_t profile) { return Touch(profile).profile; }
  bool Exists(uint8_t profile) const { return entries_[profile] != nullptr; }

 private:
  struct Entry {
    explicit Entry(const GridGeometry& geometry) : grid(geometry), profile(grid) {}
    Grid grid;
    GridProfile profile;
  };

  Entry& Touch(uint8_t profile) {
    if (!entries_[profile]) entries_[profile] = std::make_unique<Entry>(geometry_);
    return *entries_[profile];
  }

  GridGeometry geometry_;
  std::array<std::unique_ptr<Entry>, kMaxProfiles> entries_;
};

}  // namespace flownav::internal
