#include "nav/levels/world3d/level.h"

#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "nav/levels/world3d/numbers.h"
#include "nav/levels/world3d/placing.h"
#include "nav/state/attachment_set.h"
#include "profiles/status_macros.h"

namespace flownav::world3d {
namespace {

using internal::AttachmentSet;
using internal::AttachmentsOf;

constexpr std::string_view kSettingsKey = "flownav.world3d/settings";
constexpr std::string_view kColliderPrefix = "flownav.world3d/collider/";
constexpr uint64_t kMostIds = uint64_t{1} << 52;

std::string KeyOf(ColliderId id) { return absl::StrFormat("%s%d", kColliderPrefix, id.value); }

absl::Status Damaged(std::string_view key, const absl::Status& cause) {
  const bool newer = absl::IsUnimplemented(cause);
  return absl::Status(
      newer ? cause.code() : absl::StatusCode::kDataLoss,
      absl::StrFormat("cannot read the attachment \"%s\": %s", key, cause.message()));
}

absl::StatusOr<std::unique_ptr<Placed>> ReadCollider(std::string_view bytes, ColliderId id) {
  FLOWNAV_ASSIGN_OR_RETURN(Record record, DecodeRecord(bytes));
  if (record.id != id) return absl::DataLossError("it holds another collider");
  FLOWNAV_ASSIGN_OR_RETURN(std::unique_ptr<Placed> placed, Place(id, record.collider));
  placed->record.marks = std::move(record.marks);
  placed->record.sensors = std::move(record.sensors);
  return placed;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Placed>> Place(ColliderId id, const Collider& collider) {
  if (collider.ground && collider.sensor) {
    return absl::InvalidArgumentError("a collider cannot be both ground and a sensor");
  }
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<Solid> solids, PlaceSolids(collider));
  if (!collider.active) solids.clear();
  for (Solid& solid : solids) solid.owner = id;
  return std::make_unique<Placed>(Placed{{id, {}, collider}, std::move(solids)});
}

absl::Status Level::Sync() {
  std::shared_ptr<const std::string> bytes = AttachmentsOf(*world()).Find(kSettingsKey);
  if (synced_ && bytes == settings_bytes_) return absl::OkStatus();
  synced_ = false;
  if (const absl::Status status = ReadSettings(bytes.get()); !status.ok()) {
    return Damaged(kSettingsKey, status);
  }
  FLOWNAV_RETURN_IF_ERROR(ReadColliders());
  settings_bytes_ = std::move(bytes);
  synced_ = true;
  return absl::OkStatus();
}

absl::Status Level::ReadSettings(const std::string* bytes) {
  FLOWNAV_ASSIGN_OR_RETURN(settings_, bytes ? DecodeSettings(*bytes) : Settings{});
  if (settings_.last_id > kMostIds) return absl::DataLossError("its last id is too large");
  for (const auto& [profile, walker] : settings_.walkers) {
    FLOWNAV_RETURN_IF_ERROR(CheckWalker(walker));
  }
  return absl::OkStatus();
}

// Only those whose bytes were set again are read, so a rollback does not rebuild the terrain.
absl::Status Level::ReadColliders() {
  const AttachmentSet& attachments = AttachmentsOf(*world());
  std::set<ColliderId> present;
  for (const std::string& key : attachments.List(kColliderPrefix)) {
    ColliderId id;
    const bool named = absl::SimpleAtoi(key.substr(kColliderPrefix.size()), &id.value);
    if (!named || key != KeyOf(id) || id.value == 0 || id.value > settings_.last_id) {
      return Damaged(key, absl::DataLossError("no collider was given that id"));
    }
    present.insert(id);
    std::shared_ptr<const std::string> bytes = attachments.Find(key);
    if (const Placed* known = Find(id); known && known->bytes == bytes) continue;
    absl::StatusOr<std::unique_ptr<Placed>> placed = ReadCollider(*bytes, id);
    if (!placed.ok()) return Damaged(key, placed.status());
    (*placed)->bytes = std::move(bytes);
    Swap(id, *std::move(placed));
  }
  for (auto next = colliders_.begin(); next != colliders_.end();) {
    const ColliderId id = (next++)->first;
    if (!present.contains(id)) Swap(id, nullptr);
  }
  return absl::OkStatus();
}

const Placed* Level::Find(ColliderId id) const {
  const auto found = colliders_.find(id);
  return found == colliders_.end() ? nullptr : found->second.get();
}

ColliderId Level::OwnerOf(ObstacleId obstacle) const {
  const auto found = owners_.find(obstacle);
  return found == owners_.end() ? ColliderId{} : found->second;
}

void Level::ForEachSolid(const Bounds& area, bool ground,
                         absl::FunctionRef<void(const Solid&)> visit) const {
  (ground ? ground_.solids() : standing_).ForEachTouching(area, [&](const void* solid) {
    visit(*static_cast<const Solid*>(solid));
  });
}

std::unique_ptr<Placed> Level::Swap(ColliderId id, std::unique_ptr<Placed> next) {
  const auto index_of = [&](const Placed& placed) -> PlanIndex& {
    return placed.record.collider.ground ? ground_.solids() : standing_;
  };
  std::unique_ptr<Placed> before;
  if (auto node = colliders_.extract(id)) {
    before = std::move(node.mapped());
    for (const Solid& solid : before->solids) index_of(*before).Remove({solid.bounds, &solid});
    Disown(before->record);
    const auto scene = scene_sizes_.find(before->record.collider.scene);
    if (--scene->second == 0) scene_sizes_.erase(scene);
  }
  if (next) {
    for (const Solid& solid : next->solids) index_of(*next).Insert({solid.bounds, &solid});
    Own(next->record);
    ++scene_sizes_[next->record.collider.scene];
    colliders_[id] = std::move(next);
  }
  return before;
}

void Level::Store(ColliderId id, Marks marks, std::vector<SensorId> sensors) {
  AttachmentSet& attachments = AttachmentsOf(*world());
  const std::string key = KeyOf(id);
  const auto found = colliders_.find(id);
  if (found == colliders_.end()) {
    attachments.Erase(key);
    return;
  }
  Placed& placed = *found->second;
  if (placed.bytes && marks == placed.record.marks && sensors == placed.record.sensors) return;
  Disown(placed.record);
  placed.record.marks = std::move(marks);
  placed.record.sensors = std::move(sensors);
  Own(placed.record);
  attachments.Set(key, Encode(placed.record));
  placed.bytes = attachments.Find(key);
}

void Level::StoreScene(const std::string& scene) {
  if (scene.empty()) return;
  AttachmentSet& attachments = AttachmentsOf(*world());
  const std::string key = internal::SceneWithCollidersKey(scene);
  if (scene_sizes_.contains(scene)) {
    attachments.Set(key, "");
  } else {
    attachments.Erase(key);
  }
}

void Level::Store(Settings settings) {
  AttachmentSet& attachments = AttachmentsOf(*world());
  settings_ = std::move(settings);
  // A world that has never had a collider hashes the same whether or not it was asked about one.
  if (settings_.last_id == 0 && settings_.walkers == Settings{}.walkers) {
    attachments.Erase(kSettingsKey);
  } else {
    attachments.Set(kSettingsKey, Encode(settings_));
  }
  settings_bytes_ = attachments.Find(kSettingsKey);
}

void Level::Own(const Record& record) {
  for (const auto& [profile, obstacles] : record.marks) {
    for (const ObstacleId obstacle : obstacles) owners_[obstacle] = record.id;
  }
}

// After a rollback, another collider may already have taken over an obstacle's id.
void Level::Disown(const Record& record) {
  for (const auto& [profile, obstacles] : record.marks) {
    for (const ObstacleId obstacle : obstacles) {
      if (OwnerOf(obstacle) == record.id) owners_.erase(obstacle);
    }
  }
}

}  // namespace flownav::world3d
