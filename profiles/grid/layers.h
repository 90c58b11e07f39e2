// The numbered layers of a profile's ground. A game edits only the manual one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/edits.h"
#include "flownav/grid_profile.h"

namespace flownav::internal {

// Saves hold these numbers. Those in between are for tile streamers.
inline constexpr uint8_t kManualLayer = 0;
inline constexpr uint8_t kSlopeLayer = 255;

class ProfileLayers {
 public:
  explicit ProfileLayers(GridProfile& profile)
      : profiles_(profile.profiles_), grid_(profile.grid_) {}

  // As those of GridProfile.
  absl::Status Apply(absl::Span<const Edit> edits, uint8_t layer);
  absl::StatusOr<std::vector<Edit>> Transact(absl::Span<const Edit> edits, uint8_t layer);

  // Keeps two streamers off one layer. Takes `wanted`, or else the lowest that is free. Claims are
  // not saved or rolled back, and the layer's cells stay as they are. Returns AlreadyExists for a
  // layer that is taken, and ResourceExhausted when all are.
  absl::StatusOr<uint8_t> Claim(std::optional<uint8_t> wanted = {});
  // Gives up any claim, and clears the layer.
  void Release(uint8_t layer);

 private:
  Profiles& profiles_;
  Grid& grid_;
};

}  // namespace flownav::internal
