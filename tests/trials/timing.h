// The time that a route takes, from physics alone. docs/trials.md states the model.
#pragma once

#include "absl/types/span.h"
#include "flownav/agents.h"
#include "tests/trials/ground.h"

namespace flownav::trials {

// A unit's size and limits, in cells. A limit that it does not have is infinite.
struct Body {
  Body(const GridGeometry& grid, const AgentOptions& options);

  bool limited() const { return acceleration != kNever || turn_rate != kNever; }

  double radius;
  int side;
  double speed;
  double acceleration;
  double turn_rate;
};

struct RouteTime {
  double free = 0;       // Seconds at full speed over the ground under the route.
  double allowance = 0;  // The further seconds that starting, stopping and its bends need.
};

// For a unit that starts from rest at the route's first point, facing `heading`.
RouteTime TimeRoute(const Ground& ground, const Body& body, Spot heading,
                    absl::Span<const Spot> route);

}  // namespace flownav::trials
