// Seeded chance. It uses raw engine output only, so every standard library gives the same.
#pragma once

#include <cstdint>
#include <random>

namespace flownav::bench {

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  // From 0 to `limit` - 1.
  int Below(int limit) { return static_cast<int>(engine_() % static_cast<uint32_t>(limit)); }
  // Both ends are included.
  int From(int least, int most) { return least + Below(most - least + 1); }
  float Between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace flownav::bench
