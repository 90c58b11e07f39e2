// Kinematic bodies: boxes that walk, jump and fall. They are the caller's, and no world holds them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/groups.h"
#include "flownav/world3d/collider.h"

namespace flownav {

// All that lies from `low` to `high`, in world units.
struct Box3 {
  Vec3 low = {};
  Vec3 high = {};

  friend constexpr bool operator==(Box3, Box3) = default;
};

// A box that stays along the axes. Bodies do not stop each other.
struct KinematicBody {
  Vec3 position = {};  // Of its centre.
  Vec3 half_extents = {0.5f, 0.5f, 0.5f};
  Vec3 velocity = {};             // Units a second. An axis on which it is stopped becomes 0.
  float step_height = 0;          // The highest step that it climbs while grounded.
  float max_slope = 0.78539816f;  // The steepest ramp that it walks up, in radians.
  CollisionGroups groups = {};
  // If not 0, it passes through whatever has the same `user`, such as its own collider.
  uint64_t user = 0;
  bool grounded = false;  // Written by each step: it stands on something.

  friend bool operator==(const KinematicBody&, const KinematicBody&) = default;
};

struct BodyOptions {
  float gravity = 9.81f;         // Toward -y, in units a second squared.
  float terminal_velocity = 55;  // The fastest fall; above 0, and may be infinite.
  // Unless it is empty, only what has this tag stops bodies. An obstacle's is its `class_name`.
  std::string_view tag = {};
  std::optional<float> floor = {};  // The height of an endless floor, if there is one.
};

// Something of the game's own that may be in a body's way.
struct BodyCandidate {
  Box3 box = {};
  std::string_view tag = {};  // It must last until StepBodies returns.
  CollisionGroups groups = {};
  uint64_t user = 0;
};

// Appends every candidate that touches `region`. Their order, repeats and extra ones do not matter.
using Broadphase = absl::FunctionRef<void(const Box3& region, std::vector<BodyCandidate>& found)>;

// Moves each body on by `dt` seconds. A body that starts inside something is first pushed out by
// the shallowest way. It is then swept along X, Z and Y in turn, so no speed takes it through
// anything. World3d::StepBodies does the same among the colliders and obstacles of a world.
//
// Returns InvalidArgument, and moves no body, for a `dt` outside [0, kMaxStepSeconds], a number
// that is not finite or out of range, or a candidate whose `low` is above its `high`.
absl::Status StepBodies(absl::Span<KinematicBody> bodies, float dt, Broadphase broadphase,
                        const BodyOptions& options = {});

}  // namespace flownav
