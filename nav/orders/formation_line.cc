#include "nav/orders/formation_line.h"

#include <algorithm>
#include <cmath>

#include "nav/crowd/tuning.h"

namespace flownav::internal {
namespace {

// Nearer marks would swing the line from side to side.
constexpr size_t kNearestMark = 3;

constexpr int kWidestClump = 6;  // Cells.

// Whether the blocked `cell`, with any others by it, fits in a square of `side` that has an open
// ring.
bool IsInClump(const Grid& grid, Cell cell, int side) {
  for (CellRect clump = RectOf(cell); std::max(clump.columns, clump.rows) <= side;) {
    const CellRect before = clump;
    ForEachCell(Grown(before, 1), [&](Cell near) {
      if (grid.IsBlocked(near)) clump = Hull(clump, RectOf(near));
    });
    if (clump == before) return true;
  }
  return false;
}

Vec2 PointOfLine(const std::vector<Vec2>& line, float index) {
  const float before = std::clamp(std::floor(index), 0.f, static_cast<float>(line.size() - 2));
  const Vec2 from = line[static_cast<size_t>(before)];
  return from + (line[static_cast<size_t>(before) + 1] - from) * (index - before);
}

}  // namespace

Gateway MeasureAcross(const Grid& grid, Signpost post, float most, float wide) {
  constexpr float kStep = 0.25f;
  const auto clump = static_cast<int>(std::clamp(wide / 3, 1.f, 1.f * kWidestClump));
  const float too_dear = kTooDear * grid.Cost(CellUnder(post.at));
  const auto open_toward = [&](Vec2 way) {
    int steps = 1;
    for (; static_cast<float>(steps) * kStep < most; ++steps) {
      const Cell cell = CellUnder(post.at + way * (static_cast<float>(steps) * kStep));
      if (grid.IsBlocked(cell) ? !IsInClump(grid, cell, clump) : grid.Cost(cell) >= too_dear) break;
    }
    return (static_cast<float>(steps) - 0.5f) * kStep;
  };
  return {open_toward(Right(post.direction) * -1), open_toward(Right(post.direction))};
}

Signpost AlongLine(const Ranks& ranks, float depth) {
  const float index = static_cast<float>(ranks.line.size() - 1 - kLineAhead) + ranks.ahead - depth;
  const Vec2 chord = PointOfLine(ranks.line, index + 2) - PointOfLine(ranks.line, index - 2);
  return {PointOfLine(ranks.line, index), Unit(chord)};
}

Vec2 SteerLine(absl::Span<const Signpost> route, absl::Span<const Gateway> gates, Vec2 end,
               Vec2 heading, float wide) {
  // Each gate in turn narrows the bearings that are left, until they leave no choice.
  const Vec2 ahead = Unit(route[std::min(kNearestMark, route.size() - 1)].at - end);
  const auto by_bearing = [&](Vec2 a, Vec2 b) { return TurnFrom(ahead, a) < TurnFrom(ahead, b); };
  Vec2 leftmost = Right(ahead) * -1;
  Vec2 rightmost = Right(ahead);
  Vec2 way = ahead;
  for (size_t i = kNearestMark; i < route.size() && leftmost != rightmost; ++i) {
    if (Dot(route[i].direction, ahead) < 0) break;
    const Vec2 across = Right(route[i].direction);
    const float margin = std::min(wide, gates[i].width()) / 2;
    const Vec2 past_left = TangentPast(route[i].at - across * gates[i].left - end, margin, -1);
    const Vec2 past_right = TangentPast(route[i].at + across * gates[i].right - end, margin, 1);
    leftmost = std::clamp(past_left, leftmost, rightmost, by_bearing);
    rightmost = std::clamp(past_right, leftmost, rightmost, by_bearing);
    way = Unit(route[i].at - end);
  }
  way = std::clamp(way, leftmost, rightmost, by_bearing);
  // In a sharper wheel the inner files would have to walk backward.
  const float sharpest = std::clamp(2.5f / wide, 0.1f, 1.f);
  return Length(way - heading) <= sharpest
             ? way
             : Unit(heading + Right(heading) * std::copysign(sharpest, Cross(heading, way)));
}

}  // namespace flownav::internal
