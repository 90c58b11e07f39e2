// The agents of one stride, sorted so that neighbours are found by scanning three short runs.
//
// Each level of size has its own rows of bins. Agents far apart can span more bins than is worth
// having, so a table wraps round; that only adds strangers, which fail the test of distance.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "nav/crowd/agent_index.h"
#include "nav/crowd/pack.h"
#include "nav/crowd/tuning.h"
#include "nav/routes/vec.h"

namespace flownav::internal {

class Bins {
 public:
  // The most that a search looks at in one run of bins, and that it returns. Only a heap of agents
  // on one spot has more, and without a limit it would take time in the square of its size.
  static constexpr uint32_t kMostInRun = 96;
  static constexpr uint32_t kMostFound = 192;
  // Vectors read and write up to a pack past the end of an array.
  using Found = std::array<uint32_t, kMostFound + kMostInRun + kPackSize>;

  struct Level {
    int size = 0;  // As LevelOf gives it.
    uint32_t count = 0;
    float radius = 0;  // The greatest.
    Vec2 low;
    Vec2 high;
    float per_unit = 0;
    Cell span;   // Of the bins from `low` to `high`.
    Cell table;  // Of those that are kept.
    uint32_t first = 0;
  };

  // Sorts `slots`, which are in rising order. `discs` is by slot. The order depends on nothing
  // else.
  void Sort(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs);

  // By place in the order.
  const std::vector<uint32_t>& slots() const { return slots_; }
  Disc disc(uint32_t place) const { return {{x_[place], y_[place]}, radii_[place]}; }
  const float* x() const { return x_.data(); }
  const float* y() const { return y_.data(); }
  const float* radii() const { return radii_.data(); }

  // The place of each of the slots that were sorted.
  const std::vector<uint32_t>& places() const { return places_; }

  // Those that have an agent, smallest first.
  absl::Span<const Level> levels() const { return levels_; }
  // The first place of each bin, row by row from a level's `first`.
  const uint32_t* starts() const { return starts_.data(); }

  // Cuts a longer run down to the kMostInRun places that `self` looks at.
  static void CutToSample(uint32_t& begin, uint32_t& end, uint32_t self) {
    if (end - begin <= kMostInRun) return;
    const uint32_t excess = end - begin - kMostInRun;
    const bool among = self >= begin && self < end;
    begin += among ? std::min(self - begin - std::min(self - begin, kMostInRun / 2), excess)
                   : self % excess;
    end = begin + kMostInRun;
  }

 private:
  // Slots in a row that have one radius, as an army's do.
  struct Streak {
    uint32_t end;
    int size;
  };

  // Adds the level if there is none.
  Level& LevelFor(int size);
  void Measure(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs);
  void LayOut();
  void Count(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs);

  absl::InlinedVector<Level, kLevels> levels_;
  std::vector<Streak> streaks_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> places_;  // In the order of the input. Count leaves each bin here.
  std::vector<uint32_t> slots_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radii_;
};

}  // namespace flownav::internal
