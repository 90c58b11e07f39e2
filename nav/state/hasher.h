// A 64-bit hash of a sequence of numbers, the same on every machine. It finds accidents, and is no
// defence against someone who wants a collision.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "nav/state/encoder.h"

namespace flownav::internal {

class HashSink {
 public:
  void Fixed(uint64_t bits, size_t /*bytes*/) { Absorb(bits); }
  void Count(uint64_t count) { Absorb(count); }
  void Bytes(std::string_view text) {
    for (size_t at = 0; at < text.size(); at += 8) {
      uint64_t bits = 0;
      for (const char byte : text.substr(at, 8)) bits = bits << 8 | static_cast<uint8_t>(byte);
      Absorb(bits);
    }
  }

  uint64_t Finish() const { return Scramble(state_); }

 private:
  static constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

  // The output function of SplitMix64.
  static constexpr uint64_t Scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  // Every step can be undone, so a change to any one number changes the hash. The slow part does
  // not depend on the state, which lets the processor work on several numbers at once.
  void Absorb(uint64_t bits) { state_ = (std::rotl(state_, 29) + Scramble(bits)) * kGoldenRatio; }

  uint64_t state_ = kGoldenRatio;
};

using Hasher = Encoder<HashSink>;

}  // namespace flownav::internal
