#include "flownav/formats/load_map.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/formats/moving_ai.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

bool HasOpenCell(const MovingAiMap& map) {
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.columns; ++x) {
      if (!map.IsBlocked({x, y})) return true;
    }
  }
  return false;
}

}  // namespace

absl::StatusOr<LoadedMap> LoadMap(const std::filesystem::path& path, const MapOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const MovingAiMap map, ReadMovingAiMap(path));
  if (options.cell_size.value_or(1) != 1) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s: a Moving AI map has a cell_size of 1, not %g", path.string(), *options.cell_size));
  }
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager world,
                           NavigationManager::Create({
                               .width = static_cast<float>(map.columns),
                               .height = static_cast<float>(map.rows),
                               .field_cache_bytes = options.field_cache_bytes,
                               .executor = options.executor,
                               .logger = options.logger,
                           }));
  FLOWNAV_RETURN_IF_ERROR(WriteMovingAiMap(map, world.GetProfile(0)));

  LoadedMap loaded = {.world = std::move(world)};
  if (!HasOpenCell(map)) {
    loaded.warnings.push_back(absl::StrFormat("%s: every cell is blocked", path.string()));
  }
  return loaded;
}

}  // namespace flownav::formats
