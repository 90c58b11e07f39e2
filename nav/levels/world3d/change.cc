#include "nav/levels/world3d/change.h"

#include <algorithm>
#include <initializer_list>
#include <set>

#include "absl/strings/str_cat.h"
#include "flownav/limits.h"
#include "nav/inspection.h"
#include "nav/levels/world3d/footprint.h"
#include "nav/levels/world3d/slopes.h"
#include "nav/levels/world3d/triggers.h"
#include "profiles/grid/cells.h"
#include "profiles/grid/layers.h"
#include "profiles/status_macros.h"

namespace flownav::world3d {
namespace {

// The obstacles or sensors that a collider needs, and the ids that it has for them.
struct Plan {
  std::map<uint8_t, std::vector<Obstacle>> wanted;
  Marks marks;
  std::vector<Sensor> wanted_sensors;
  std::vector<SensorId> sensors;
};

bool MakesObstacles(const Placed* placed) {
  return placed != nullptr && !placed->record.collider.ground && !placed->record.collider.sensor;
}

std::vector<Obstacle> ObstaclesFor(const Placed& placed, const Ground& ground, uint8_t profile,
                                   const Settings& settings) {
  const Collider& collider = placed.record.collider;
  // Sight takes no notice of profiles, so an arch that stops giants must not stop everyone's view.
  const bool leads = profile == settings.walkers.begin()->first;
  std::vector<Shape> shapes =
      FootprintOf(placed.solids, {collider.position.x, 0, collider.position.z}, ground,
                  settings.walkers.at(profile));
  const bool blocks = !shapes.empty();
  if (!blocks) shapes.emplace_back(PointShape{});
  std::vector<Obstacle> obstacles;
  obstacles.reserve(shapes.size());
  for (Shape& shape : shapes) {
    obstacles.push_back({.position = {collider.position.x, collider.position.z},
                         .shape = std::move(shape),
                         .scene = collider.scene,
                         .profiles = {profile},
                         .user = collider.user,
                         .blocks_sight = leads && collider.blocks_sight,
                         .blocks_bullets = leads && collider.blocks_bullets,
                         .active = blocks,
                         .groups = collider.groups,
                         .class_name = collider.tag});
  }
  return obstacles;
}

void AddGroundAreas(const Placed* placed, std::vector<Bounds>& areas) {
  if (!placed || !placed->record.collider.ground) return;
  for (const Solid& solid : placed->solids) areas.push_back(solid.bounds);
}

class Committer {
 public:
  Committer(Level& level, Change change)
      : level_(level), world_(*level.world()), change_(std::move(change)) {}

  absl::Status Run() {
    SwapColliders();
    MakePlans();
    if (absl::Status status = ReserveIds(); !status.ok()) {
      SwapColliders();
      return status;
    }
    // The world takes all that is worked out here, so these do not fail.
    absl::Status status = WriteSlopes();
    for (auto& [id, plan] : plans_) {
      status.Update(WriteObstacles(id, plan));
      status.Update(WriteSensors(world_, plan.wanted_sensors, plan.sensors));
      level_.Store(id, std::move(plan.marks), std::move(plan.sensors));
    }
    for (const auto& [id, before] : change_.colliders) {
      for (const Placed* placed :
           std::initializer_list<const Placed*>{before.get(), level_.Find(id)}) {
        if (placed != nullptr) level_.StoreScene(placed->record.collider.scene);
      }
    }
    level_.Store(std::move(change_.settings));
    return status;
  }

 private:
  void SwapColliders() {
    for (auto& [id, placed] : change_.colliders) placed = level_.Swap(id, std::move(placed));
  }

  // The change now holds the colliders as they were.
  void MakePlans() {
    for (const auto& [id, before] : change_.colliders) {
      AddGroundAreas(before.get(), moved_ground_);
      AddGroundAreas(level_.Find(id), moved_ground_);
      MakePlan(id, before ? before->record.marks : Marks{}, /*edited=*/true);
      PlanSensors(id, before ? before->record.sensors : std::vector<SensorId>{}, /*edited=*/true);
    }
    std::set<ColliderId> affected;
    for (const Bounds& area : moved_ground_) {
      level_.ForEachSolid(GroundThatMatters(area, level_.ground().lattice()), /*ground=*/false,
                          [&](const Solid& solid) { affected.insert(solid.owner); });
    }
    if (change_.settings.walkers != level_.settings().walkers) {
      for (const auto& [id, placed] : level_.colliders()) affected.insert(id);
    }
    for (const ColliderId id : affected) {
      if (plans_.contains(id)) continue;
      MakePlan(id, level_.Find(id)->record.marks, /*edited=*/false);
      PlanSensors(id, level_.Find(id)->record.sensors, /*edited=*/false);
    }
  }

  void PlanSensors(ColliderId id, std::vector<SensorId> before, bool edited) {
    Plan& plan = plans_[id];
    internal::SortUnique(before);
    std::erase_if(before, [&](SensorId sensor) { return !internal::HasSensor(world_, sensor); });
    plan.sensors = std::move(before);
    const Placed* const placed = level_.Find(id);
    // One that the game has removed stays away until the collider is edited.
    if (placed && placed->record.collider.sensor && (edited || !plan.sensors.empty())) {
      plan.wanted_sensors = SensorsFor(*placed, level_.ground(), change_.settings);
    }
  }

  void MakePlan(ColliderId id, const Marks& before, bool edited) {
    Plan& plan = plans_[id];
    bool dropped = false;  // The game has removed one of its obstacles.
    for (const auto& [profile, obstacles] : before) {
      dropped |= obstacles.empty();
      std::vector<ObstacleId>& live = plan.marks[profile];
      for (const ObstacleId obstacle : obstacles) {
        const bool there = world_.HasObstacle(obstacle);
        if (there) live.push_back(obstacle);
        dropped |= !there;
      }
    }
    const Placed* const placed = level_.Find(id);
    if (!MakesObstacles(placed)) return;
    for (const auto& [profile, walker] : change_.settings.walkers) {
      const bool unmarked = plan.marks[profile].empty();
      if (unmarked && dropped && !edited) continue;
      plan.wanted[profile] = ObstaclesFor(*placed, level_.ground(), profile, change_.settings);
    }
  }

  // An obstacle past a limit, or running out of those or of sensors, are the only ways to fail. So
  // they are checked and counted first, and then added as ones that mark nothing.
  absl::Status ReserveIds() {
    size_t needed = world_.obstacle_count();
    size_t sensors = internal::CountSensors(world_);
    for (auto& [id, plan] : plans_) {
      sensors +=
          plan.wanted_sensors.size() - std::min(plan.wanted_sensors.size(), plan.sensors.size());
      for (const auto& [profile, wanted] : plan.wanted) {
        needed += wanted.size() - std::min(wanted.size(), plan.marks[profile].size());
        for (const Obstacle& obstacle : wanted) {
          FLOWNAV_RETURN_IF_ERROR(internal::CheckObstacle(world_, obstacle));
        }
      }
    }
    if (sensors > kMaxSensors) {
      return absl::ResourceExhaustedError(
          absl::StrCat("that would pass the limit of ", kMaxSensors, " sensors"));
    }
    if (needed > kMaxObstacles) {
      return absl::ResourceExhaustedError(
          absl::StrCat("that would pass the limit of ", kMaxObstacles, " obstacles"));
    }
    for (auto& [id, plan] : plans_) {
      for (const auto& [profile, wanted] : plan.wanted) {
        for (std::vector<ObstacleId>& ids = plan.marks[profile]; ids.size() < wanted.size();) {
          FLOWNAV_ASSIGN_OR_RETURN(
              const ObstacleId spare,
              world_.AddObstacle({.shape = PointShape{}, .profiles = {profile}, .active = false}));
          ids.push_back(spare);
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status WriteObstacles(ColliderId id, Plan& plan) {
    for (auto& [profile, ids] : plan.marks) {
      const std::vector<Obstacle>& wanted = plan.wanted[profile];
      for (size_t i = 0; i < ids.size(); ++i) {
        FLOWNAV_ASSIGN_OR_RETURN(const Obstacle now, world_.GetObstacle(ids[i]));
        if (i < wanted.size()) {
          if (now != wanted[i]) FLOWNAV_RETURN_IF_ERROR(world_.UpdateObstacle(ids[i], wanted[i]));
        } else if (now.scene.empty() || now.scene != change_.doomed_scene) {
          FLOWNAV_RETURN_IF_ERROR(world_.RemoveObstacle(ids[i]));
        }
      }
      ids.resize(wanted.size());
    }
    // An empty list stays only to say that the game removed what was there.
    const Placed* const placed = level_.Find(id);
    std::erase_if(plan.marks, [&](const auto& entry) {
      return !MakesObstacles(placed) || !change_.settings.walkers.contains(entry.first);
    });
    return absl::OkStatus();
  }

  absl::Status WriteSlopes() {
    const std::map<uint8_t, Walker>& before = level_.settings().walkers;
    const std::map<uint8_t, Walker>& after = change_.settings.walkers;
    std::vector<Bounds> areas = moved_ground_;
    if (before != after) {
      for (const auto& [id, placed] : level_.colliders()) AddGroundAreas(placed.get(), areas);
    }
    if (areas.empty()) return absl::OkStatus();

    std::vector<uint8_t> profiles;
    std::vector<Walker> walkers;
    for (const auto& [profile, walker] : after) {
      const bool same = before.contains(profile) && before.at(profile) == walker;
      if (same && moved_ground_.empty()) continue;
      profiles.push_back(profile);
      walkers.push_back(walker);
    }
    const std::vector<std::vector<Edit>> edits = SlopeEdits(level_.ground(), areas, walkers);
    for (size_t i = 0; i < profiles.size(); ++i) {
      FLOWNAV_RETURN_IF_ERROR(EditSlopes(profiles[i], edits[i]));
    }
    for (const auto& [profile, walker] : before) {
      if (after.contains(profile)) continue;
      FLOWNAV_RETURN_IF_ERROR(EditSlopes(profile, BlankEdits(level_.ground(), areas)));
    }
    return absl::OkStatus();
  }

  absl::Status EditSlopes(uint8_t profile, absl::Span<const Edit> edits) {
    return internal::ProfileLayers(world_.GetProfile(profile)).Apply(edits, internal::kSlopeLayer);
  }

  Level& level_;
  NavigationManager& world_;
  Change change_;
  std::vector<Bounds> moved_ground_;
  std::map<ColliderId, Plan> plans_;
};

}  // namespace

absl::Status Commit(Level& level, Change change) {
  return Committer(level, std::move(change)).Run();
}

}  // namespace flownav::world3d
