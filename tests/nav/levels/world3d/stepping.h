// Steps one body for some ticks.
#pragma once

#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {

using Boxes = std::vector<BodyCandidate>;
inline constexpr float kTick = 1.0f / 32;

inline KinematicBody After(int ticks, KinematicBody body, const Boxes& boxes,
                           BodyOptions options = {}) {
  const auto all = [&](const Box3&, Boxes& found) { found = boxes; };
  for (int i = 0; i < ticks; ++i) EXPECT_OK(StepBodies({&body, 1}, kTick, all, options));
  return body;
}

// It keeps up its speed across the ground, as a player holding a key does.
inline KinematicBody After(int ticks, KinematicBody body, Stage& stage, BodyOptions options = {}) {
  const Vec3 wish = body.velocity;
  for (int i = 0; i < ticks; ++i) {
    body.velocity = {wish.x, body.velocity.y, wish.z};
    EXPECT_OK(stage.world.StepBodies({&body, 1}, kTick, options));
  }
  return body;
}

inline KinematicBody Hero(Vec3 position, Vec3 velocity = {}, float step_height = 0) {
  return {.position = position, .velocity = velocity, .step_height = step_height};
}

}  // namespace flownav::test
