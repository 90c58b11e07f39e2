#include "nav/service/commands/read_values.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "flownav/limits.h"
#include "nav/levels/formats/confine.h"

namespace flownav::service {

absl::StatusOr<float> ReadFloat(const Argument& value) { return value.Float(); }
absl::StatusOr<std::string> ReadString(const Argument& value) { return value.String(); }

absl::StatusOr<Vec2> ReadPoint(const Argument& value) {
  if (value.size() != 2) return value.Expected("a point [x, y]");
  FLOWNAV_ASSIGN_OR_RETURN(const float x, value.At(0).Float());
  FLOWNAV_ASSIGN_OR_RETURN(const float y, value.At(1).Float());
  return Vec2{x, y};
}

absl::StatusOr<std::vector<Vec2>> ReadPoints(const Argument& value) {
  return value.List("points [[x, y], ...]", ReadPoint);
}

absl::StatusOr<Cell> ReadCell(const Argument& value) {
  if (value.size() != 2) return value.Expected("a pair [column, row]");
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t x, value.At(0).Integer(INT32_MIN, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t y, value.At(1).Integer(INT32_MIN, INT32_MAX));
  return Cell{static_cast<int>(x), static_cast<int>(y)};
}

absl::StatusOr<CellRect> ReadCellRect(const Argument& object) {
  FLOWNAV_ASSIGN_OR_RETURN(const Cell first, ReadCell(object["cell"]));
  Cell size = {1, 1};
  if (object["size"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(size, ReadCell(object["size"]));
  }
  return CellRect{first.x, first.y, size.x, size.y};
}

absl::StatusOr<Box> ReadBox(const Argument& value) {
  if (value.size() != 2) return value.Expected("a box [[x, y], [x, y]] of two opposite corners");
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 a, ReadPoint(value.At(0)));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 b, ReadPoint(value.At(1)));
  return Box{a, b};
}

absl::StatusOr<uint8_t> ReadProfile(const Argument& value) {
  if (!value.present()) return uint8_t{0};
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t profile, value.Integer(0, kMaxProfiles - 1));
  return static_cast<uint8_t>(profile);
}

absl::StatusOr<ObstacleId> ReadObstacleId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return ObstacleId{static_cast<uint64_t>(id)};
}

absl::StatusOr<std::vector<ObstacleId>> ReadObstacleIds(const NavigationManager& world,
                                                        const Argument& value) {
  return value.present() ? value.List("ids", ReadObstacleId) : world.ListObstacles();
}

absl::StatusOr<size_t> ReadByteCount(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t bytes, value.Integer(0, kMaxJsonInteger));
  return static_cast<size_t>(std::min<uint64_t>(bytes, std::numeric_limits<size_t>::max()));
}

absl::StatusOr<size_t> ReadCacheBytes(const Argument& object) {
  const Argument bytes = object["field_cache_bytes"];
  return bytes.present() ? ReadByteCount(bytes) : WorldOptions{}.field_cache_bytes;
}

absl::StatusOr<std::filesystem::path> ReadPath(const Context& context, const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string path, value.String());
  // The system would stop at a zero byte, and open another file than the one named.
  if (path.empty() || path.find('\0') != std::string::npos) return value.Expected("a file name");
  return formats::Confine(context.folder / path, context.root);
}

}  // namespace flownav::service
