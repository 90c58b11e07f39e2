// The two ways in which Encoder and Decoder mark the extent of records and lists.
#pragma once

#include <cstdint>

namespace flownav::internal {

enum class Framing : uint8_t {
  kCounted,  // A record starts with a count of its members, and a list with one of its items.
  kBare,     // A record is just its members, and a list starts with its length in 32 bits.
};

}  // namespace flownav::internal
