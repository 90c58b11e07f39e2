// Questions about a world that change nothing in it.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"

namespace flownav {
namespace internal {
struct World;
}

// The kind of unit that a query is about. The members are as in FieldRequest.
struct Mover {
  uint8_t profile = 0;
  float radius = 0;
};

// A line of a path that is a link, and is not walked.
struct PathLink {
  int index = 0;  // It leads from this one of the path's points to the next.
  LinkId link = {};

  friend bool operator==(const PathLink&, const PathLink&) = default;
};

struct Path {
  std::vector<Vec2> points = {};  // Empty if there is no route.
  float cost =
      std::numeric_limits<float>::infinity();  // World units, times the cost of the ground.
  std::vector<PathLink> links = {};
};

struct PlacementPreview {
  // Whether some point would lose its route, by being sealed off or built over.
  bool cuts_off = false;
  std::vector<FlowSample> before = {};  // One for each point, as things are.
  std::vector<FlowSample> after = {};   // As they would be with the obstacle added.
};

enum class LinePurpose : uint8_t { kSight, kBullets, kMovement };

// Sight and bullets are stopped by the opaque cells of a profile (see GridProfile::IsOpaque), and
// by the exact shapes of the active, solid obstacles that block them, on any profile. Touching an
// edge or a corner counts. Terrain, decks and the edge of the grid never stop them.
//
// Movement is stopped by the cells of a profile, as a route of that radius is: by a place with no
// room, by two blocked cells that meet at a corner, and by the edge of the grid. For a unit that is
// an even number of cells wide, each end is first moved onto the node where a route would start, by
// at most half a cell along each axis.
struct Ray {
  Vec2 from = {};
  Vec2 to = {};
  LinePurpose purpose = LinePurpose::kSight;
  Mover mover = {};             // Its radius is only for movement.
  CollisionGroups groups = {};  // For sight and bullets. Cells stop them whatever these are.
  ObstacleId ignore = {};       // For sight and bullets: such as the tower that shoots.
};

// A ray that starts inside something hits it at `from`, with a normal that points back along it.
struct RayHit {
  Vec2 point = {};   // For movement, where the unit's centre stops, with room to stand.
  Vec2 normal = {};  // Of unit length, and against the ray. Zero for a ray of no length.
  float distance = 0;
  // The first of ListObstacles if several are hit at once. Zero if only the ground stops the ray.
  ObstacleId obstacle = {};
  uint64_t user = 0;
};

struct ObstacleSummary {
  ObstacleId id = {};
  Box bounds = {};
  bool solid = true;
  bool deck = false;
  bool blocks_sight = true;  // These two are false unless it is solid.
  bool blocks_bullets = true;
  CollisionGroups groups = {};
  uint64_t user = 0;
};

// Every call returns InvalidArgument for a number that is not finite or a radius out of range.
class Queries {
 public:
  explicit Queries(internal::World& world) : world_(world) {}
  Queries(const Queries&) = delete;
  Queries& operator=(const Queries&) = delete;

  // Whether there is room at both points and a route from the first to the second. With one-way
  // links there may be none back. No field is solved.
  absl::StatusOr<bool> IsReachable(Vec2 from, Vec2 to, Mover mover = {});

  // `to` itself if it is reachable, and otherwise the centre of the reachable node nearest to it;
  // ties go to the first in row order. Returns FailedPrecondition if there is no room at `from`.
  absl::StatusOr<Vec2> NearestReachable(Vec2 from, Vec2 to, Mover mover = {});

  // A taut polyline from `from` that crosses no blocked node but by links, for a game that moves
  // its own units. It ends on `to` if that has room, and otherwise on a stand-in (see Goal). It is
  // empty if there is no room at `from`, or no route. It solves no field, and is close to the
  // cheapest route but not always exactly that.
  absl::StatusOr<Path> FindPath(Vec2 from, Vec2 to, Mover mover = {});
  // Builds now, in parallel, all that FindPath and orders would build as they first need it. Call
  // it while a level loads. It changes no answer.
  absl::Status PrepareRoutes(Mover mover = {});

  // What adding `obstacle` would do to the routes from `points`. No revision changes.
  absl::StatusOr<PlacementPreview> PreviewObstacle(const Obstacle& obstacle,
                                                   const FieldRequest& request,
                                                   absl::Span<const Vec2> points);

  // Any number of threads may call these for sight and bullets, while nothing changes the world.
  absl::StatusOr<bool> IsLineClear(const Ray& ray);
  // The first hit, or nothing if the line is clear.
  absl::StatusOr<std::optional<RayHit>> Raycast(const Ray& ray);

  // The active obstacles, in the order of ListObstacles.
  std::vector<ObstacleSummary> LiveObstacles() const;
  // The active obstacles whose bounds touch `box` and that interact with `groups`.
  absl::StatusOr<std::vector<ObstacleSummary>> ObstaclesIn(Box box,
                                                           CollisionGroups groups = {}) const;
  // The same, in place of the contents of `found`. Reuse it, and these allocate nothing.
  void LiveObstacles(std::vector<ObstacleSummary>& found) const;
  absl::Status ObstaclesIn(Box box, std::vector<ObstacleSummary>& found,
                           CollisionGroups groups = {}) const;

 private:
  internal::World& world_;
};

}  // namespace flownav
