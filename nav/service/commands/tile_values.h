// Tile layers in the command language.
#pragma once

#include <string_view>
#include <vector>
#include "absl/status/statusor.h"
#include "flownav/tile_streamer.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/context.h"

namespace flownav::service {

// The layer that the key "name" of `command` names. Without the key, the name is empty.
absl::StatusOr<StreamedLayer*> FindTileLayer(Context& context, const Argument& command);

// The keys "classes" and "otherwise" of `object`.
absl::StatusOr<TileResolver> ReadTileResolver(const Argument& object);

absl::StatusOr<TileLayout> ReadTileLayout(const Argument& object);
std::vector<std::string_view> WithTileLayoutKeys(std::vector<std::string_view> keys);

absl::StatusOr<std::vector<Cell>> ReadChunks(const Argument& value);

}  // namespace flownav::service
