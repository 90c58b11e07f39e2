// Shapes and goals between their C and C++ forms.
#pragma once

#include <cstdint>
#include <list>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "flownav/goal.h"
#include "flownav/shape.h"

namespace flownav::c_api {

absl::StatusOr<Shape> ReadShape(const flownav_shape& shape);
absl::StatusOr<Goal> ReadGoals(const flownav_goal* goals, uint32_t count);

// Owns the arrays that a flownav_shape points to.
class LentShape {
 public:
  // Each result is good until the next call.
  flownav_shape Lend(const Shape& shape);
  std::vector<flownav_goal> Lend(const Goal& goal);

 private:
  flownav_shape Add(const Shape& shape);
  flownav_shape AddOutline(uint32_t type, const std::vector<Vec2>& points, bool closed);
  flownav_shape AddCompound(const Compound& compound);

  std::list<std::vector<flownav_vec2>> points_;
  std::list<std::vector<flownav_shape_part>> parts_;
};

}  // namespace flownav::c_api
