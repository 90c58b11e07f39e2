// A version byte, and then each member in order, little-endian. Lists start with a 32-bit length.
#include "nav/levels/world3d/records.h"

#include <bit>
#include <tuple>
#include <type_traits>
#include <variant>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"

namespace flownav::world3d {
namespace {

constexpr uint8_t kRecordVersion = 1;

// References to the members of a struct, which may be const. Writing and reading share this list.
template <class Struct>
auto MembersOf(Struct& s) {
  using T = std::remove_const_t<Struct>;
  if constexpr (std::is_same_v<T, Vec3>) return std::tie(s.x, s.y, s.z);
  if constexpr (std::is_same_v<T, Quaternion>) return std::tie(s.x, s.y, s.z, s.w);
  if constexpr (std::is_same_v<T, ColliderId> || std::is_same_v<T, ObstacleId>) {
    return std::tie(s.value);
  }
  if constexpr (std::is_same_v<T, CollisionGroups>) return std::tie(s.membership, s.filter);
  if constexpr (std::is_same_v<T, BoxCollider>) return std::tie(s.half_extents);
  if constexpr (std::is_same_v<T, SphereCollider>) return std::tie(s.radius);
  if constexpr (std::is_same_v<T, CapsuleCollider>) return std::tie(s.radius, s.half_height);
  if constexpr (std::is_same_v<T, HullCollider>) return std::tie(s.points);
  if constexpr (std::is_same_v<T, MeshCollider>) return std::tie(s.vertices, s.indices, s.hollow);
  if constexpr (std::is_same_v<T, HeightfieldCollider>) {
    return std::tie(s.rows, s.columns, s.heights, s.scale);
  }
  if constexpr (std::is_same_v<T, CompoundCollider>) return std::tie(s.parts);
  if constexpr (std::is_same_v<T, ColliderPart>) return std::tie(s.shape, s.offset, s.rotation);
  if constexpr (std::is_same_v<T, Collider>) {
    return std::tie(s.position, s.shape, s.offset, s.rotation, s.ground, s.blocks_sight,
                    s.blocks_bullets, s.active, s.groups, s.scene, s.user, s.tag);
  }
  if constexpr (std::is_same_v<T, Walker>) {
    return std::tie(s.step_height, s.head_height, s.max_slope, s.slope_cost);
  }
  if constexpr (std::is_same_v<T, Settings>) return std::tie(s.last_id, s.walkers);
  if constexpr (std::is_same_v<T, Record>) return std::tie(s.id, s.marks, s.collider);
}

class RecordWriter {
 public:
  template <class T>
  static std::string Write(const T& value) {
    RecordWriter writer;
    writer.Put(kRecordVersion);
    writer.Put(value);
    return std::move(writer.bytes_);
  }

 private:
  template <class T>
  void Put(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
      Put(std::bit_cast<uint32_t>(value));
    } else if constexpr (std::is_integral_v<T>) {
      for (size_t i = 0; i < sizeof(T); ++i) {
        bytes_.push_back(static_cast<char>(static_cast<uint64_t>(value) >> 8 * i));
      }
    } else if constexpr (requires { value.size(); }) {
      Put(static_cast<uint32_t>(value.size()));
      for (const auto& item : value) Put(item);
    } else {
      std::apply([this](const auto&... members) { (this->Put(members), ...); }, MembersOf(value));
    }
  }

  template <class Value>
  void Put(const std::pair<const uint8_t, Value>& entry) {
    Put(entry.first);
    Put(entry.second);
  }

  void Put(const ColliderShape& shape) {
    Put(static_cast<uint8_t>(shape.index()));
    std::visit([this](const auto& kind) { this->Put(kind); }, shape);
  }

  std::string bytes_;
};

// The first fault is kept, and reads after it give zeros. A list grows only as its items are read,
// so a false length allocates nothing.
class RecordReader {
 public:
  template <class T>
  static absl::StatusOr<T> Read(std::string_view bytes) {
    RecordReader reader(bytes);
    const auto version = reader.Take<uint8_t>();
    if (version > kRecordVersion) {
      return absl::UnimplementedError(absl::StrFormat(
          "it is of version %d, but this release reads up to %d", version, kRecordVersion));
    }
    if (version == 0) reader.Fail("it has no version");
    T value = reader.Take<T>();
    if (!reader.rest_.empty()) reader.Fail("bytes are left over");
    if (reader.fault_) return absl::DataLossError(reader.fault_);
    return value;
  }

 private:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  void Fail(const char* cause) {
    if (!fault_) fault_ = cause;
    rest_ = {};
  }

  template <class T>
  T Take() {
    T value{};
    Get(value);
    return value;
  }

  template <class T>
  void Get(T& value) {
    if constexpr (std::is_same_v<T, float>) {
      value = std::bit_cast<float>(Take<uint32_t>());
    } else if constexpr (std::is_integral_v<T>) {
      if (rest_.size() < sizeof(T)) return Fail("it ends too soon");
      uint64_t bits = 0;
      for (size_t i = 0; i < sizeof(T); ++i) {
        bits |= uint64_t{static_cast<uint8_t>(rest_[i])} << 8 * i;
      }
      rest_.remove_prefix(sizeof(T));
      if (std::is_same_v<T, bool> && bits > 1) Fail("a flag is neither 0 nor 1");
      value = static_cast<T>(bits);
    } else if constexpr (requires { value.size(); }) {
      for (auto left = Take<uint32_t>(); left > 0 && !fault_; --left) {
        value.push_back(Take<typename T::value_type>());
      }
    } else {
      std::apply([this](auto&... members) { (this->Get(members), ...); }, MembersOf(value));
    }
  }

  template <class Value>
  void Get(std::map<uint8_t, Value>& entries) {
    entries.clear();
    for (auto left = Take<uint32_t>(); left > 0 && !fault_; --left) {
      const auto [entry, is_new] = entries.try_emplace(Take<uint8_t>());
      if (!is_new) Fail("a profile is given twice");
      Get(entry->second);
    }
  }

  template <class... Kinds>
  void Get(std::variant<Kinds...>& shape) {
    const size_t kind = Take<uint8_t>();
    if (kind >= sizeof...(Kinds)) return Fail("a shape is of no known kind");
    if (depth_ > kMaxNesting) return Fail("shapes nest too deeply");
    ++depth_;
    size_t index = 0;
    ((index++ == kind ? Get(shape.template emplace<Kinds>()) : void()), ...);
    --depth_;
  }

  std::string_view rest_;
  const char* fault_ = nullptr;
  int depth_ = 0;
};

}  // namespace

std::string Encode(const Settings& settings) { return RecordWriter::Write(settings); }
std::string Encode(const Record& record) { return RecordWriter::Write(record); }

absl::StatusOr<Settings> DecodeSettings(std::string_view bytes) {
  return RecordReader::Read<Settings>(bytes);
}

absl::StatusOr<Record> DecodeRecord(std::string_view bytes) {
  return RecordReader::Read<Record>(bytes);
}

}  // namespace flownav::world3d
