// The colliders of a world, read from its attachments and indexed by place.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/levels/world3d/ground.h"
#include "nav/levels/world3d/records.h"
#include "nav/world_link.h"
#include "profiles/hash_tables.h"

namespace flownav::world3d {

struct Placed {
  Record record;
  std::vector<Solid> solids = {};                 // None while it is inactive.
  std::shared_ptr<const std::string> bytes = {};  // The attachment that holds `record`.
};

// Returns InvalidArgument for a bad collider.
absl::StatusOr<std::unique_ptr<Placed>> Place(ColliderId id, const Collider& collider);

class Level {
 public:
  explicit Level(NavigationManager& world) : link_(world), ground_(world.grid()) {}

  NavigationManager* world() const { return link_.get(); }

  // Catches up with a Restore, or with edits through another Level. The world must be there, and
  // the rest of this class may be used only after this succeeds.
  absl::Status Sync();

  const Settings& settings() const { return settings_; }
  const Ground& ground() const { return ground_; }
  const std::map<ColliderId, std::unique_ptr<Placed>>& colliders() const { return colliders_; }
  const Placed* Find(ColliderId id) const;
  ColliderId OwnerOf(ObstacleId obstacle) const;  // Zero for none.
  // The solids whose bounds touch `area` in plan, in no fixed order.
  void ForEachSolid(const Bounds& area, bool ground,
                    absl::FunctionRef<void(const Solid&)> visit) const;

  // Puts `next`, which may be null, in the place of a collider, and returns what was there. The
  // world does not hear of it until Store.
  std::unique_ptr<Placed> Swap(ColliderId id, std::unique_ptr<Placed> next);
  // Writes a collider to the world with what stands for it, or erases one that is gone.
  void Store(ColliderId id, Marks marks, std::vector<SensorId> sensors);
  // Tells the core whether a scene has colliders now.
  void StoreScene(const std::string& scene);
  // Must end every edit, even if the settings are the same: that is how Sync sees one.
  void Store(Settings settings);

 private:
  absl::Status ReadSettings(const std::string* bytes);
  absl::Status ReadColliders();
  void Own(const Record& record);
  void Disown(const Record& record);

  internal::WorldLink link_;
  bool synced_ = false;
  std::shared_ptr<const std::string> settings_bytes_;
  Settings settings_;
  std::map<ColliderId, std::unique_ptr<Placed>> colliders_;
  internal::HashMap<ObstacleId, ColliderId> owners_;
  std::map<std::string, int> scene_sizes_;  // Of those that have colliders.
  Ground ground_;
  PlanIndex standing_;  // The solids that are not ground.
};

}  // namespace flownav::world3d
