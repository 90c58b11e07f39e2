// The outside of a save: a header, tagged sections and a checksum. Every format version keeps this
// much, so any release can tell a newer save from a damaged one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace flownav::internal {

// Rises with any release that adds a section, a member, or a kind of shape or goal.
inline constexpr uint32_t kSaveVersion = 2;

struct SaveSection {
  std::string_view tag;  // Four letters.
  std::string_view bytes;
};

struct Envelope {
  uint32_t version = kSaveVersion;
  std::vector<SaveSection> sections = {};
};

std::string Seal(const Envelope& envelope);
// The sections point into `save`. Returns DataLoss, or Unimplemented for a newer version.
absl::StatusOr<Envelope> Unseal(std::string_view save);

// The CRC-32 of zlib and PNG, so that other tools can check a save.
uint32_t Crc32(std::string_view bytes);

}  // namespace flownav::internal
