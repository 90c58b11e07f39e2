// Seeded choices that are the same with every standard library, as its distributions are not.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>

#include "flownav/geometry.h"

namespace flownav::bench {

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  int Below(int limit) { return static_cast<int>(engine_() % static_cast<uint32_t>(limit)); }
  int Between(int least, int most) { return least + Below(most - least + 1); }
  bool Percent(int chance) { return Below(100) < chance; }
  float Real(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
  }

  // `items` must not be empty.
  template <class Items>
  const auto& OneOf(const Items& items) {
    return items[Below(static_cast<int>(std::size(items)))];
  }

  // A cell from `least` to `most` cells away from `center`.
  Cell Around(Cell center, int least, int most) {
    for (;;) {
      const Cell step = {Between(-most, most), Between(-most, most)};
      const int square = step.x * step.x + step.y * step.y;
      if (square >= least * least && square <= most * most) return center + step;
    }
  }

 private:
  std::mt19937 engine_;
};

}  // namespace flownav::bench
