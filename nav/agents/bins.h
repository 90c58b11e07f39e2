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
  // The most that FindNear looks at in one run of bins, and that it returns. Only a heap of agents
  // on one spot has more, and without a limit it would take time in the square of its size.
  static constexpr uint32_t kMostInRun = 96;
  static constexpr uint32_t kMostFound = 192;
  using Found = std::array<uint32_t, kMostFound + kMostInRun + 4>;

  // Sorts `slots`, which are in rising order. `discs` is by slot. The order depends on nothing
  // else.
  void Sort(absl::Span<const uint32_t> slots, absl::Span<const Disc> discs, float cell_size);

  // By place in the order.
  absl::Span<const uint32_t> slots() const { return slots_; }
  Disc disc(uint32_t place) const { return {{x_[place], y_[place]}, radii_[place]}; }

  // Lists the places, other than `self`, whose discs are within kLook of `disc`. Returns how many.
  uint32_t FindNear(Disc disc, uint32_t self, Found& found) const;

 private:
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
    uint32_t RowStart(int y) const { return first + Wrap(y, table.y) * table.x; }
  };

  void LayOut(float cell_size);

  std::array<Level, kLevels> levels_;
  uint32_t used_levels_ = 0;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> bins_;  // In the order of the input.
  std::vector<uint32_t> slots_;
  // By place, with three to spare so that the last can be read four at a time.
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radii_;
};

}  // namespace flownav::internal
