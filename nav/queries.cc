#include "flownav/queries.h"

#include <optional>

#include "absl/strings/str_format.h"
#include "nav/routes/find_path.h"
#include "nav/world.h"
#include "profiles/grid/checks.h"

namespace flownav {
namespace {

using internal::Field;
using internal::Ground;

absl::StatusOr<Ground*> GroundBetween(internal::World& world, Vec2 from, Vec2 to, Mover mover) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("from", from));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("to", to));
  return world.GroundOf(mover);
}

bool Reaches(Ground& ground, Cell from, Vec2 to) {
  const std::optional<Cell> end = ground.NodeAt(to);
  return end && ground.links().Reaches(from, *end);
}

bool HasRoute(const FlowSample& sample) {
  return sample.state == SampleState::kMoving || sample.state == SampleState::kArrived;
}

}  // namespace

absl::StatusOr<bool> Queries::IsReachable(Vec2 from, Vec2 to, Mover mover) {
  const absl::StatusOr<Ground*> ground = GroundBetween(world_, from, to, mover);
  if (!ground.ok()) return ground.status();
  const std::optional<Cell> start = (*ground)->NodeAt(from);
  return start && Reaches(**ground, *start, to);
}

absl::StatusOr<Vec2> Queries::NearestReachable(Vec2 from, Vec2 to, Mover mover) {
  const absl::StatusOr<Ground*> found = GroundBetween(world_, from, to, mover);
  if (!found.ok()) return found.status();
  Ground& ground = **found;
  const std::optional<Cell> start = ground.NodeAt(from);
  if (!start) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "there is no room at (%g, %g) for a unit of radius %g", from.x, from.y, mover.radius));
  }
  if (Reaches(ground, *start, to)) return to;
  return ground.CenterOf(
      ground.links().SearchReachable({.from = ground.ToNodes(to), .reachable = start}));
}

absl::StatusOr<Path> Queries::FindPath(Vec2 from, Vec2 to, Mover mover) {
  FLOWNAV_ASSIGN_OR_RETURN(Ground* const ground, GroundBetween(world_, from, to, mover));
  return internal::FindPath(world_.tick.atlas.GraphFor(*ground), world_.obstacles, from, to);
}

absl::Status Queries::PrepareRoutes(Mover mover) {
  FLOWNAV_ASSIGN_OR_RETURN(Ground* const ground, world_.GroundOf(mover));
  world_.tick.atlas.GraphFor(*ground).BuildAll(world_.executor);
  ground->regions().JoinAll();
  return absl::OkStatus();
}

// The obstacle really is added, to a fork of the profile that shares all it does not touch.
absl::StatusOr<PlacementPreview> Queries::PreviewObstacle(const Obstacle& obstacle,
                                                          const FieldRequest& request,
                                                          absl::Span<const Vec2> points) {
  const absl::StatusOr<internal::PlacedPtr> placed =
      internal::Place(world_.profiles.geometry(), obstacle);
  if (!placed.ok()) return placed.status();
  const absl::StatusOr<internal::FieldKey> key = world_.cache.CheckRequest(request);
  if (!key.ok()) return key.status();
  for (const Vec2 point : points) FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("a point", point));

  PlacementPreview preview;
  preview.before.resize(points.size());
  FLOWNAV_RETURN_IF_ERROR(FlowField(world_.cache.Get(*key), request.radius)
                              .Sample(points, absl::MakeSpan(preview.before)));

  Ground& ground = world_.cache.GroundFor(key->profile, {key->unit_cells}, key->gauge);
  internal::Grid fork = ground.grid().Fork();
  if (internal::IsShownOn(**placed, key->profile, world_.profiles)) {
    fork.ReplaceFootprints({}, {internal::FootprintOf(*placed)});
    fork.Commit();
  }
  Ground changed(fork, ground, (*placed)->footprint.cells.bounds(), ground.links().access());
  changed.Sync();
  Field field(key->goal, key->metric, changed, world_.obstacles, world_.cache.pool());
  field.Sync();
  for (size_t i = 0; i < points.size(); ++i) {
    preview.after.push_back(field.Sample(points[i]));
    preview.cuts_off |= HasRoute(preview.before[i]) && !HasRoute(preview.after[i]);
  }
  return preview;
}

}  // namespace flownav
