// A version byte, and then the record as a save would hold it, but with Framing::kBare.
#include "nav/levels/world3d/records.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "nav/state/decoder.h"
#include "nav/state/writer.h"
#include "profiles/member_list.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

FLOWNAV_MEMBERS(Vec3, x, y, z)
FLOWNAV_MEMBERS(Quaternion, x, y, z, w)
FLOWNAV_MEMBERS(BoxCollider, half_extents)
FLOWNAV_MEMBERS(SphereCollider, radius)
FLOWNAV_MEMBERS(CapsuleCollider, radius, half_height)
FLOWNAV_MEMBERS(HullCollider, points)
FLOWNAV_MEMBERS(MeshCollider, vertices, indices, hollow)
FLOWNAV_MEMBERS(HeightfieldCollider, rows, columns, heights, scale)
FLOWNAV_MEMBERS(CompoundCollider, parts)
FLOWNAV_MEMBERS(ColliderPart, shape, offset, rotation)
FLOWNAV_MEMBERS(Collider, position, shape, offset, rotation, ground, blocks_sight, blocks_bullets,
                active, groups, scene, user, tag)
FLOWNAV_MEMBERS(Walker, step_height, head_height, max_slope, slope_cost)
FLOWNAV_MEMBERS(world3d::Settings, last_id, walkers)
FLOWNAV_MEMBERS(world3d::Record, id, marks, collider)

}  // namespace flownav::internal

namespace flownav::world3d {
namespace {

// Records have no count of their members, so this must rise when any of them gains one.
constexpr uint8_t kRecordVersion = 1;

template <class T>
std::string WriteRecord(const T& value) {
  internal::Encoder<internal::ByteSink, internal::Framing::kBare> out;
  out.Put(kRecordVersion);
  out.Put(value);
  return std::move(out.bytes());
}

template <class T>
absl::StatusOr<T> ReadRecord(std::string_view bytes) {
  internal::Decoder in(bytes, internal::Framing::kBare);
  const auto version = in.Take<uint8_t>();
  if (version > kRecordVersion) {
    return absl::UnimplementedError(absl::StrFormat(
        "it is of version %d, but this release reads up to %d", version, kRecordVersion));
  }
  if (version == 0) in.Fail("it has no version");
  T value = in.Take<T>();
  FLOWNAV_RETURN_IF_ERROR(in.Finish());
  return value;
}

}  // namespace

std::string Encode(const Settings& settings) { return WriteRecord(settings); }
std::string Encode(const Record& record) { return WriteRecord(record); }

absl::StatusOr<Settings> DecodeSettings(std::string_view bytes) {
  return ReadRecord<Settings>(bytes);
}

absl::StatusOr<Record> DecodeRecord(std::string_view bytes) { return ReadRecord<Record>(bytes); }

}  // namespace flownav::world3d
