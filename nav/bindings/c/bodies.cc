// Kinematic bodies, among a world's colliders or the caller's boxes.
#include "flownav/world3d/bodies.h"

#include "nav/bindings/c/level.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

flownav_body BodyToC(const KinematicBody& body) {
  return {.struct_size = 0,
          .position = ToC(body.position),
          .half_extents = ToC(body.half_extents),
          .velocity = ToC(body.velocity),
          .step_height = body.step_height,
          .max_slope = body.max_slope,
          .groups = ToC(body.groups),
          .user = body.user,
          .grounded = body.grounded,
          .reserved = 0};
}

absl::StatusOr<KinematicBody> ReadBody(const flownav_body* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_body body, ReadStruct("the body", given, BodyToC({})));
  return KinematicBody{.position = FromC(body.position),
                       .half_extents = FromC(body.half_extents),
                       .velocity = FromC(body.velocity),
                       .step_height = body.step_height,
                       .max_slope = body.max_slope,
                       .groups = FromC(body.groups),
                       .user = body.user,
                       .grounded = body.grounded != 0};
}

flownav_body_options DefaultBodyOptions() {
  flownav_body_options options = {};
  options.gravity = BodyOptions{}.gravity;
  options.terminal_velocity = BodyOptions{}.terminal_velocity;
  return options;
}

flownav_barrier DefaultBarrier() {
  flownav_barrier barrier = {};
  barrier.groups = ToC(CollisionGroups{});
  return barrier;
}

bool IsBelow(Vec3 low, Vec3 high) { return low.x <= high.x && low.y <= high.y && low.z <= high.z; }

absl::StatusOr<BodyCandidate> ReadBarrier(const flownav_barrier* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_barrier barrier,
                           ReadStruct("the barrier", given, DefaultBarrier()));
  // The search below would pass over such a box, and the step would never see it to refuse it.
  if (!IsBelow(FromC(barrier.low), FromC(barrier.high))) {
    return absl::InvalidArgumentError("its low is above its high, or is not a number");
  }
  return BodyCandidate{.box = {FromC(barrier.low), FromC(barrier.high)},
                       .tag = barrier.tag == nullptr ? "" : barrier.tag,
                       .groups = FromC(barrier.groups),
                       .user = barrier.user};
}

[[maybe_unused]] absl::Status MoveBodies(
    flownav_body* bodies, uint32_t count, const flownav_body_options* options,
    absl::FunctionRef<absl::Status(absl::Span<KinematicBody>, const BodyOptions&)> step) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_body_options given,
                           ReadOptions("options", options, DefaultBodyOptions()));
  BodyOptions how = {given.gravity, given.terminal_velocity, given.tag == nullptr ? "" : given.tag};
  FLOWNAV_ASSIGN_OR_RETURN(how.floor, ReadFlagged("floor", given.has_floor, given.floor));
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<KinematicBody> all,
                           ReadStructArray("bodies", bodies, count, ReadBody));
  FLOWNAV_RETURN_IF_ERROR(step(absl::MakeSpan(all), how));
  WriteStructArray(all, bodies, BodyToC);
  return absl::OkStatus();
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_body_init(flownav_body* body, uint32_t size) {
  return Initialise(__func__, body, size, BodyToC({}));
}

FLOWNAV_API flownav_result flownav_body_options_init(flownav_body_options* options, uint32_t size) {
  return Initialise(__func__, options, size, DefaultBodyOptions());
}

FLOWNAV_API flownav_result flownav_barrier_init(flownav_barrier* barrier, uint32_t size) {
  return Initialise(__func__, barrier, size, DefaultBarrier());
}

FLOWNAV_API flownav_result flownav_bodies_step(flownav_world world, flownav_body* bodies,
                                               uint32_t count, float dt,
                                               const flownav_body_options* options) {
  return Call3d(__func__, world, [&](auto& self) {
    return MoveBodies(bodies, count, options, [&](auto all, const BodyOptions& how) {
      return LevelOf(self).StepBodies(all, dt, how);
    });
  });
}

FLOWNAV_API flownav_result flownav_bodies_step_among(const flownav_barrier* barriers,
                                                     uint32_t barrier_count, flownav_body* bodies,
                                                     uint32_t count, float dt,
                                                     const flownav_body_options* options) {
  return Call3d(__func__, [&](auto...) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<BodyCandidate> boxes,
                             ReadStructArray("barriers", barriers, barrier_count, ReadBarrier));
    const auto search = [&](const Box3& region, std::vector<BodyCandidate>& found) {
      for (const BodyCandidate& candidate : boxes) {
        const auto& [low, high] = candidate.box;
        if (IsBelow(low, region.high) && IsBelow(region.low, high)) found.push_back(candidate);
      }
    };
    return MoveBodies(bodies, count, options, [&](auto all, const BodyOptions& how) {
      return StepBodies(all, dt, search, how);
    });
  });
}

}  // extern "C"
}  // namespace flownav::c_api
