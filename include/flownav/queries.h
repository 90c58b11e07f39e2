// Questions about a world that change nothing in it.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/obstacle.h"

namespace flownav {
namespace internal {
struct World;
}

// Who is asking. See FieldRequest.
struct Mover {
  uint8_t profile = 0;
  float radius = 0;
};

struct PlacementPreview {
  // Some point has a route now and would have none: it would be sealed off, or built over.
  bool cuts_off = false;
  std::vector<FlowSample> before = {};  // One for each point, as things are.
  std::vector<FlowSample> after = {};   // As they would be with the obstacle added.
};

// Every call returns InvalidArgument for a number that is not finite or a radius out of range.
class Queries {
 public:
  explicit Queries(internal::World& world) : world_(world) {}
  Queries(const Queries&) = delete;
  Queries& operator=(const Queries&) = delete;

  // Whether there is room at both points and a route between them. No field is solved.
  absl::StatusOr<bool> IsReachable(Vec2 from, Vec2 to, Mover mover = {});

  // `to` itself if it is reachable, and otherwise the centre of the reachable node nearest to it;
  // ties go to the first in row order. Returns FailedPrecondition if there is no room at `from`.
  absl::StatusOr<Vec2> NearestReachable(Vec2 from, Vec2 to, Mover mover = {});

  // What adding `obstacle` would do to the routes from `points`. No revision changes.
  absl::StatusOr<PlacementPreview> PreviewObstacle(const Obstacle& obstacle,
                                                   const FieldRequest& request,
                                                   absl::Span<const Vec2> points);

 private:
  internal::World& world_;
};

}  // namespace flownav
