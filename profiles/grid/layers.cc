#include "profiles/grid/layers.h"

#include "absl/strings/str_format.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

absl::StatusOr<uint8_t> ProfileLayers::Claim(std::optional<uint8_t> wanted) {
  auto& claimed = grid_.claimed_layers();
  uint8_t layer = wanted.value_or(kManualLayer + 1);
  if (layer == kManualLayer || layer == kSlopeLayer) {
    return absl::InvalidArgumentError(
        absl::StrFormat("layer is %d, but must be from 1 to 254", layer));
  }
  if (wanted && claimed[layer]) {
    return absl::AlreadyExistsError(
        absl::StrFormat("another streamer has layer %d of the profile", layer));
  }
  while (claimed[layer]) ++layer;
  if (layer == kSlopeLayer)
    return absl::ResourceExhaustedError("the profile is at its limit of 254 streamers");
  claimed.set(layer);
  return layer;
}

void ProfileLayers::Release(uint8_t layer) {
  grid_.claimed_layers().reset(layer);
  grid_.ReplaceLayer(layer, {});
  grid_.Commit();
}

}  // namespace flownav::internal
