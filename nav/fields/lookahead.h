// Memory that the next visit will need, asked for during this one.
//
// The front of a large field is longer than the cache, so each tile is cold again by its turn. A
// processor can wait for only so many cache lines at once, and stalls if asked for more. So the
// kernel asks for a run of them between each two of its phases.
#pragma once

#include <array>
#include <cstddef>

#include "nav/fields/tile.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

class Lookahead {
 public:
  // Each may be called once. `unused` is the memory of a tile that may not have been made yet.
  void ExpectTaken(const Tile* unused);
  void ExpectVisit(const Tile& tile, const Layout& layout);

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
  // Two for each plane: the unused tile, and the next one's cells and weights. One on either side.
  static constexpr int kMaxColumns = 8;

  void AddColumn(const float* top);
  void AddPlane(const float* first);

  std::array<const float*, kMaxColumns * kSide / kRunRows> runs_;
  size_t count_ = 0;
  size_t done_ = 0;
};

}  // namespace flownav::internal
