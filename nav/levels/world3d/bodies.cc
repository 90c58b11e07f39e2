#include "nav/levels/world3d/bodies.h"

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/world3d/body_motion.h"
#include "nav/levels/world3d/numbers.h"
#include "profiles/status_macros.h"
#include "profiles/within.h"

namespace flownav {
namespace world3d {
namespace {

absl::Status CheckBodyOptions(float dt, const BodyOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckRange("dt", dt, 0, kMaxStepSeconds));
  FLOWNAV_RETURN_IF_ERROR(CheckRange("gravity", options.gravity));
  FLOWNAV_RETURN_IF_ERROR(CheckAboveZero("terminal_velocity", options.terminal_velocity,
                                         std::numeric_limits<float>::infinity()));
  return CheckRange("floor", options.floor.value_or(0));
}

absl::Status CheckBody(const KinematicBody& body) {
  FLOWNAV_RETURN_IF_ERROR(CheckVector("position", body.position));
  FLOWNAV_RETURN_IF_ERROR(CheckVector("half_extents", body.half_extents, kMinCellSize));
  FLOWNAV_RETURN_IF_ERROR(CheckVector("velocity", body.velocity));
  FLOWNAV_RETURN_IF_ERROR(CheckRange("step_height", body.step_height, 0));
  return CheckSlope(body.max_slope);
}

// A box may be endless, as a floor or a wall of the world is.
absl::StatusOr<Barrier> BarrierOf(const BodyCandidate& candidate) {
  const auto [low, high] = candidate.box;
  if (low.x <= high.x && low.y <= high.y && low.z <= high.z) {
    return Barrier::OfBox({ToPoint(low), ToPoint(high)});
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "the broadphase gave a box from (%g, %g, %g) to (%g, %g, %g), but low must be at most high",
      low.x, low.y, low.z, high.x, high.y, high.z));
}

}  // namespace

absl::Status StepAmong(absl::Span<KinematicBody> bodies, float dt, const BodyOptions& options,
                       BarrierSource source) {
  FLOWNAV_RETURN_IF_ERROR(CheckBodyOptions(dt, options));
  const auto with_floor = [&](const Search& search, std::vector<Barrier>& found) {
    if (options.floor) {
      found.push_back(Barrier::OfBox(
          {{-kEndless, -kEndless, -kEndless}, {kEndless, *options.floor, kEndless}}));
    }
    return source(search, found);
  };
  std::vector<Barrier> scratch;
  std::vector<KinematicBody> after;
  after.reserve(bodies.size());
  for (const KinematicBody& body : bodies) {
    absl::Status status = CheckBody(body);
    if (status.ok()) {
      Surroundings surroundings(body, options.tag, with_floor, scratch);
      after.push_back(Moved(body, dt, options, surroundings));
      status = surroundings.status();
    }
    if (!status.ok())
      return internal::Within(absl::StrFormat("bodies[%d]", &body - bodies.data()), status);
  }
  std::copy(after.begin(), after.end(), bodies.begin());
  return absl::OkStatus();
}

}  // namespace world3d

absl::Status StepBodies(absl::Span<KinematicBody> bodies, float dt, Broadphase broadphase,
                        const BodyOptions& options) {
  std::vector<BodyCandidate> candidates;
  const auto source = [&](const world3d::Search& search,
                          std::vector<world3d::Barrier>& found) -> absl::Status {
    candidates.clear();
    broadphase(search.box(), candidates);
    for (const BodyCandidate& candidate : candidates) {
      if (!search.Wants(candidate.tag, candidate.groups, candidate.user)) continue;
      FLOWNAV_ASSIGN_OR_RETURN(world3d::Barrier barrier, world3d::BarrierOf(candidate));
      if (barrier.bounds.Touches(search.region)) found.push_back(std::move(barrier));
    }
    return absl::OkStatus();
  };
  return world3d::StepAmong(bodies, dt, options, source);
}

}  // namespace flownav
