// Numbers as little-endian bytes, whatever the machine's own order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "nav/state/encoder.h"

namespace flownav::internal {

class ByteSink {
 public:
  void Fixed(uint64_t bits, size_t bytes) {
    std::array<char, sizeof(bits)> little;
    for (size_t i = 0; i < little.size(); ++i) little[i] = static_cast<char>(bits >> 8 * i);
    bytes_.append(little.data(), bytes);
  }

  // LEB128: seven bits to a byte, lowest first, with the top bit set on all but the last.
  void Count(uint64_t count) {
    for (; count >= 0x80; count >>= 7) bytes_.push_back(static_cast<char>(count | 0x80));
    bytes_.push_back(static_cast<char>(count));
  }

  void Bytes(std::string_view text) { bytes_.append(text); }

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

using Writer = Encoder<ByteSink>;

}  // namespace flownav::internal
