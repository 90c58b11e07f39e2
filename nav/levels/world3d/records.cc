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
                active, groups, scene, user, tag, sensor)
FLOWNAV_MEMBERS(Walker, step_height, head_height, max_slope, slope_cost)
FLOWNAV_MEMBERS(world3d::Settings, last_id, walkers)
FLOWNAV_MEMBERS(world3d::Record, id, marks, collider, sensors)

}  // namespace flownav::internal

namespace flownav::world3d {
namespace {

// Records have no count of their members, so this must rise when any of them gains one.
constexpr uint8_t kRecordVersion = 2;
// Version 2 adds a flag and a list to the end of a Record. For a collider that is no sensor they
// are these bytes, and it is written as version 1, without them.
constexpr std::string_view kNoSensor("\0\0\0\0\0", 5);

template <class T>
std::string WriteRecord(const T& value, uint8_t version) {
  internal::Encoder<internal::ByteSink, internal::Framing::kBare> out;
  out.Put(version);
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

std::string Encode(const Settings& settings) { return WriteRecord(settings, 1); }

std::string Encode(const Record& record) {
  if (record.collider.sensor || !record.sensors.empty()) return WriteRecord(record, kRecordVersion);
  std::string bytes = WriteRecord(record, 1);
  bytes.resize(bytes.size() - kNoSensor.size());
  return bytes;
}

absl::StatusOr<Settings> DecodeSettings(std::string_view bytes) {
  return ReadRecord<Settings>(bytes);
}

absl::StatusOr<Record> DecodeRecord(std::string_view bytes) {
  if (!bytes.starts_with('\1')) return ReadRecord<Record>(bytes);
  return ReadRecord<Record>(std::string(bytes).append(kNoSensor));
}

}  // namespace flownav::world3d
