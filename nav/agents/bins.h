// The agents of one substep, sorted so that neighbours are found by scanning three short runs.
//
// Each level of size has its own rows of bins. Agents far apart can span more bins than is worth
// having, so a table wraps round; that only adds strangers, which fail the test of distance.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "nav/agents/agent_index.h"
#include "nav/agents/tuning.h"
#include "nav/agents/vec.h"

namespace flownav::internal {

struct Disc {
  Vec2 center;
  float radius = 0;
};

class Bins {
 public:
  // The most that a search looks at in one run of bins, and that it returns. Only a heap of agents
  // on one spot has more, and without a limit it would take time in the square of its size.
  static constexpr uint32_t kMostInRun = 96;
  static constexpr uint32_t kMostFound = 192;
  // Vectors read and write this far past the end of an array.
  static constexpr uint32_t kSpare = 8;
  using Found = std::array<uint32_t, kMostFound + kMostInRun + kSpare>;

  // Columns [begin, end) of `rows` rows of a table, from row `y` on. Both may wrap round.
  struct Window {
    int begin;
    int end;
    int y;
    int rows;
  };

  struct Level {
    uint32_t count = 0;
    float radius = 0;  // The greatest.
    Vec2 low;
    Vec2 high;
    float per_unit = 0;
    Cell span;   // Of the bins from `low` to `high`.
    Cell table;  // Of those that are kept.
    uint32_t first = 0;

    Cell BinAt(Vec2 point) const {
      const auto along = [&](float offset, int bins) {
        return static_cast<int>(std::clamp(offset * per_unit, 0.f, static_cast<float>(bins - 1)));
      };
      return {along(point.x - low.x, span.x), along(point.y - low.y, span.y)};
    }
    static int Wrap(int at, int size) { return at < size ? at : at % size; }

    // The bins that could hold a disc within kLook of `disc`.
    Window WindowRound(Disc disc) const {
      const float range = kLook * (disc.radius + radius);
      const Cell from = BinAt(disc.center - Vec2{range, range});
      const Cell to = BinAt(disc.center + Vec2{range, range});
      const int begin = Wrap(from.x, table.x);
      return {begin, begin + std::min(to.x - from.x + 1, table.x), Wrap(from.y, table.y),
              std::min(to.y - from.y + 1, table.y)};
    }
  };

  // By place.
  struct Columns {
    const float* x;
    const float* y;
    const float* radius;
  };

  // Sorts `slots`, which are in rising order. `discs` is by slot. The order depends on nothing
  // else.
  void Sort(absl::Span<const uint32_t> slots, absl::Span<const Disc> discs, float cell_size);

  // By place in the order.
  absl::Span<const uint32_t> slots() const { return slots_; }
  Disc disc(uint32_t place) const { return {{x_[place], y_[place]}, radii_[place]}; }
  Columns columns() const { return {x_.data(), y_.data(), radii_.data()}; }

  // Those that have an agent, smallest first.
  absl::Span<const Level> levels() const { return {used_levels_.data(), level_count_}; }
  // The first place of each bin, row by row from a level's `first`.
  const uint32_t* starts() const { return starts_.data(); }

  // Where the kMostInRun places begin that `self` looks at in a longer run.
  static uint32_t StartOfSample(uint32_t begin, uint32_t end, uint32_t self) {
    const uint32_t excess = end - begin - kMostInRun;
    if (self < begin || self >= end) return begin + self % excess;
    return begin + std::min(self - begin - std::min(self - begin, kMostInRun / 2), excess);
  }

 private:
  void LayOut(float cell_size);

  std::array<Level, kLevels> levels_;
  std::array<Level, kLevels> used_levels_;
  size_t level_count_ = 0;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> bins_;  // In the order of the input.
  std::vector<uint32_t> slots_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radii_;
};

}  // namespace flownav::internal
