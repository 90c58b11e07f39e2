// Prefetches the memory for the next tile while the present one is being solved.
//
// The front of a large field does not fit in the cache, so each tile has left it by the time of its
// next visit. A processor can wait for only so many cache lines at once, and stalls if asked for
// more. So the kernel calls Step between its phases, and each call prefetches one short run of
// lines.
#pragma once

#include <array>
#include <cstddef>

#include "nav/fields/tile.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

class Lookahead {
 public:
  // Each may be called once. `unused` is the memory of a tile that may not have been made yet.
  void AddUnusedTile(const Tile* unused);
  void AddNextTile(const Tile& tile, const Layout& layout);

  HWY_INLINE void Step() {
    if (done_ == count_) return;
    const float* run = runs_[done_++];
    for (int y = 0; y < kRunRows; ++y) PrefetchLater(run + y * kSide);
  }
  HWY_INLINE void Finish() {
    while (done_ != count_) Step();
  }

 private:
  static constexpr int kRunRows = 16;  // A run is one cache line in each of these.
  // Two columns each for the unused tile, the next tile's cells and its weights, and one in each of
  // the tiles to its left and right.
  static constexpr int kMaxColumns = 8;

  void AddColumn(const float* top);
  void AddPlane(const float* first);

  std::array<const float*, kMaxColumns * kSide / kRunRows> runs_;
  size_t count_ = 0;
  size_t done_ = 0;
};

}  // namespace flownav::internal
