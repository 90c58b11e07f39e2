// From the plain values of a command to the library's types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/ids.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/context.h"

namespace flownav::service {

// As functions, for lists and tables.
absl::StatusOr<float> ReadFloat(const Argument& value);
absl::StatusOr<std::string> ReadString(const Argument& value);

absl::StatusOr<Vec2> ReadPoint(const Argument& value);
absl::StatusOr<std::vector<Vec2>> ReadPoints(const Argument& value);
absl::StatusOr<Cell> ReadCell(const Argument& value);
absl::StatusOr<Box> ReadBox(const Argument& value);
absl::StatusOr<uint8_t> ReadProfile(const Argument& value);  // 0 when it is missing.
absl::StatusOr<ObstacleId> ReadObstacleId(const Argument& value);
// All the world's when it is missing.
absl::StatusOr<std::vector<ObstacleId>> ReadObstacleIds(const NavigationManager& world,
                                                        const Argument& value);
absl::StatusOr<size_t> ReadByteCount(const Argument& value);

// Every file that a command names goes through here, which keeps it under the root.
absl::StatusOr<std::filesystem::path> ReadPath(const Context& context, const Argument& value);

// The keys "cell" and "size" of `object`. Without a size it is one cell.
absl::StatusOr<CellRect> ReadCellRect(const Argument& object);
// The key "field_cache_bytes" of `object`, or its default.
absl::StatusOr<size_t> ReadCacheBytes(const Argument& object);

}  // namespace flownav::service
