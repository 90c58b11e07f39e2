// Seeded choices that are the same with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "absl/functional/function_ref.h"
#include "flownav/geometry.h"

namespace flownav::test {

// SplitMix64. Compilers order a call's arguments differently, so draw at most once in a call,
// or draw inside braces.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // Both ends are included.
  int Int(int low, int high) { return low + static_cast<int>(Next() % (high - low + 1)); }
  // In [low, high), in steps of 1/1024 of the range.
  float Real(float low, float high) {
    return low + (high - low) * static_cast<float>(Int(0, 1023)) / 1024;
  }
  bool Percent(int chance) { return Int(0, 99) < chance; }
  Cell CellIn(int columns, int rows) { return {Int(0, columns - 1), Int(0, rows - 1)}; }

  template <class T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Next() % choices.size()];
  }
  template <class T>
  const T& Pick(const std::vector<T>& choices) {
    return choices[Next() % choices.size()];
  }

 private:
  uint64_t Next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  uint64_t state_;
};

// Runs `trial` with `count` seeds, and stops at the first that fails, naming it.
// FLOWNAV_SOAK=N multiplies the count by N. FLOWNAV_SEED=S runs seed S alone, or starts a soak
// there.
void ForEachSeed(int count, absl::FunctionRef<void(Random&)> trial);

}  // namespace flownav::test
