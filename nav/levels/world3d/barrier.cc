#include "nav/levels/world3d/barrier.h"

namespace flownav::world3d {
namespace {

Bounds TubeAlong(int axis, Bounds box) {
  box.low[axis] = -kEndless;
  box.high[axis] = kEndless;
  return box;
}

Interval SpanInTube(Outline outline, int axis, const Bounds& tube) {
  for (const int other : {kX, kY, kZ}) {
    if (other != axis) ClipAlong(outline, other, tube.low[other], tube.high[other]);
  }
  Interval span;
  for (const Point& point : outline) span.Add(point[axis]);
  return span;
}

Reach ReachOfHull(const Solid& hull, int axis, const Bounds& tube, double skin) {
  absl::InlinedVector<Reach, 12> faces;
  Reach reach = {.span = {}, .gradient = kEndless};
  hull.ForEachTriangle(tube.Within(hull.bounds), [&](const Triangle& triangle) {
    if (!BoundsRound(triangle).Touches(tube)) return;
    const Interval span = SpanInTube(OutlineOf(triangle), axis, tube);
    if (span.empty()) return;
    reach.span.Add(span.low);
    reach.span.Add(span.high);
    faces.push_back({span, GradientOf(triangle)});
  });
  for (const Reach& face : faces) {
    if (face.span.high < reach.span.high - skin) continue;
    reach.gradient = std::min(reach.gradient, face.gradient);
  }
  return reach;
}

double SquareBetweenBoxes(const Bounds& a, const Bounds& b) {
  double square = 0;
  for (const int axis : {kX, kY, kZ}) {
    const double gap = std::max({0.0, a.low[axis] - b.high[axis], b.low[axis] - a.high[axis]});
    square += gap * gap;
  }
  return square;
}

// Of all within `radius` of `core`.
Reach ReachOfRoundedBox(const Bounds& core, double radius, int axis, const Bounds& tube) {
  const double square = SquareBetweenBoxes(core, tube);
  if (square >= radius * radius) return {};
  const double half = std::sqrt(radius * radius - square);
  return {{core.low[axis] - half, core.high[axis] + half}, std::sqrt(square) / half};
}

// Where from 0 to 1 a `score` that rises and then falls is highest.
template <class Score>
double Summit(Score score) {
  Interval range = {0, 1};
  for (int round = 0; round < 64; ++round) {
    const double third = (range.high - range.low) / 3;
    if (score(range.low + third) < score(range.high - third)) {
      range.low += third;
    } else {
      range.high -= third;
    }
  }
  return (range.low + range.high) / 2;
}

Reach ReachOfRound(const Round& round, int axis, const Bounds& tube) {
  const Segment& core = round.core;
  const Point along = core.to - core.from;
  if ((along.x != 0) + (along.y != 0) + (along.z != 0) <= 1) {
    return ReachOfRoundedBox(BoundsRound(std::array{core.from, core.to}), round.radius, axis, tube);
  }
  // A leaning capsule is the spheres along its core, and one of them reaches farthest.
  const auto farthest = [&](double sign) {
    const auto center = [&](double share) {
      const Point point = Between(core.from, core.to, share);
      return Bounds{point, point};
    };
    const double best = Summit([&](double share) {
      const Interval span = ReachOfRoundedBox(center(share), round.radius, axis, tube).span;
      if (span.empty()) return std::pair(false, -SquareBetweenBoxes(center(share), tube));
      return std::pair(true, sign > 0 ? span.high : -span.low);
    });
    return ReachOfRoundedBox(center(best), round.radius, axis, tube);
  };
  const Reach top = farthest(1);
  return {{farthest(-1).span.low, top.span.high}, top.gradient};
}

}  // namespace

Barrier Barrier::OfRound(const Round& round) {
  const Bounds core = BoundsRound(std::array{round.core.from, round.core.to});
  return {.kind = Kind::kRound, .bounds = core.Grown(round.radius), .round = round};
}

Barrier Barrier::OfHull(const Solid& hull) {
  return {.kind = Kind::kHull, .bounds = hull.bounds, .hull = &hull};
}

Barrier Barrier::OfOutline(Kind kind, const Outline& outline) {
  Barrier barrier = {.kind = kind, .bounds = BoundsRound(outline), .outline = outline};
  if (kind != Kind::kFace) barrier.bounds.low.y = -kUnbounded;
  if (kind == Kind::kWall) barrier.bounds.high.y = kUnbounded;
  return barrier;
}

std::optional<Reach> Barrier::Along(int axis, const Bounds& box, double skin) const {
  Bounds tube = TubeAlong(axis, box);
  if (!bounds.Touches(tube)) return std::nullopt;
  Reach reach = {{bounds.low[axis], bounds.high[axis]}};
  if (kind == Kind::kRound) {
    reach = ReachOfRound(round, axis, tube);
  } else if (kind == Kind::kHull) {
    reach = ReachOfHull(*hull, axis, tube, skin);
  } else if (kind != Kind::kBox) {
    if (kind != Kind::kFace) tube.high.y = kEndless;
    if (kind == Kind::kWall) tube.low.y = -kEndless;
    reach.span = SpanInTube(outline, axis, tube);
    if (axis == kY && !reach.span.empty()) {
      if (kind != Kind::kFace) reach.span.low = -kUnbounded;
      if (kind == Kind::kWall) reach.span.high = kUnbounded;
      if (kind != Kind::kWall) reach.gradient = GradientOf({outline[0], outline[1], outline[2]});
    }
  }
  if (reach.span.empty()) return std::nullopt;
  return reach;
}

}  // namespace flownav::world3d
