// Hashes of maps and fields, by which two runs are seen to have done the same work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "nav/state/hasher.h"

namespace flownav::bench {

template <class Number>
uint64_t HashOfAll(const std::vector<Number>& numbers, uint64_t start = 0) {
  internal::HashSink sink;
  sink.Count(start);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(numbers));
  uint64_t word = 0;
  size_t at = 0;
  for (; at + sizeof(word) <= bytes.size(); at += sizeof(word)) {
    std::memcpy(&word, &bytes[at], sizeof(word));
    sink.Count(word);
  }
  for (const std::byte rest : bytes.subspan(at)) sink.Count(static_cast<uint64_t>(rest));
  return sink.Finish();
}

}  // namespace flownav::bench
