#include "profiles/footprints/probes.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace flownav::internal {
namespace {

constexpr Stretch kWholeSegment = {0, 1};

// By the non-zero rule. A point on the outline may go either way.
bool Encloses(const Outline& outline, const Frame& frame, Vec2d point) {
  if (!outline.filled) return false;
  int winding = 0;
  ForEachEdge(outline, frame, [&](Vec2d from, Vec2d to) {
    if ((from.y <= point.y) == (to.y <= point.y)) return;
    const int way = from.y < to.y ? 1 : -1;
    if ((to - from).Cross(point - from) * way > 0) winding += way;
  });
  return winding != 0;
}

// Whether a polygon goes along an edge as often one way as the other, so that it bounds nothing.
// This takes a pass over all the edges, so callers ask only about one that would matter.
bool IsCut(const Outline& outline, const Frame& frame, Vec2d from, Vec2d to) {
  if (!outline.filled || outline.rectangle) return false;
  int winding = 0;
  ForEachEdge(outline, frame, [&](Vec2d a, Vec2d b) {
    winding += static_cast<int>(a == from && b == to) - static_cast<int>(a == to && b == from);
  });
  return winding == 0;
}

// Where a line that has a length is within `radius` of `center`.
Stretch StretchInDisc(const Segment& line, Vec2d center, double radius) {
  const double square = line.way.Dot(line.way);
  const double miss = line.way.Cross(center - line.from);
  const double depth = radius * radius * square - miss * miss;
  if (!(depth >= 0)) return {};
  const double middle = line.way.Dot(center - line.from);
  return {(middle - std::sqrt(depth)) / square, (middle + std::sqrt(depth)) / square};
}

Segment InFrame(const Frame& frame, const Segment& line) {
  return {frame.ToLocal(line.from), frame.Unturn(line.way)};
}

// From the start of the first of `parts` to the end of the last.
Stretch Spanning(std::initializer_list<Stretch> parts) {
  Stretch all;
  for (const Stretch part : parts) {
    if (!part.empty()) all = {std::min(all.begin, part.begin), std::max(all.end, part.end)};
  }
  return all;
}

// Where a line that has a length is within `radius` of `edge`.
Stretch StretchNear(const Segment& line, const Segment& edge, double radius) {
  if (edge.way == Vec2d{}) return StretchInDisc(line, edge.from, radius);
  const Frame along{edge.from, edge.way.Unit()};
  return Spanning({StretchInDisc(line, edge.from, radius), StretchInDisc(line, edge.At(1), radius),
                   StretchInBox(InFrame(along, line), {0, -radius}, {edge.way.Length(), radius})});
}

// These two measure from a stadium's middle. From the end of a very long one, rounding would lose
// all that happens near the middle.
Stretch StretchInStadium(const Segment& line, const Stadium& stadium, const Frame& frame) {
  const auto [radius, half] = stadium;
  if (half == 0) return StretchInDisc(line, frame.origin, radius);
  return Spanning({StretchInDisc(line, frame.ToWorld({-half, 0}), radius),
                   StretchInDisc(line, frame.ToWorld({half, 0}), radius),
                   StretchInBox(InFrame(frame, line), {-half, -radius}, {half, radius})});
}
Vec2d NearestOnSpine(const Stadium& stadium, const Frame& frame, Vec2d point) {
  const double half = stadium.half_length;
  return frame.ToWorld({std::clamp(frame.ToLocal(point).x, -half, half), 0});
}

// In these coordinates the oval is the unit disc.
Vec2d Squashed(const Oval& oval, Vec2d local) {
  return {local.x / oval.radii.x, local.y / oval.radii.y};
}
Segment Squashed(const Oval& oval, const Frame& frame, const Segment& line) {
  return {Squashed(oval, frame.ToLocal(line.from)), Squashed(oval, frame.Unturn(line.way))};
}

// The nearest point is (a²x / (s + a²), b²y / (s + b²)) for the s that puts it on the oval. That
// equation is convex, so Newton's steps from below rise straight to its root.
Vec2d NearestOnOval(const Oval& oval, const Frame& frame, Vec2d point) {
  const Vec2d local = frame.ToLocal(point);
  if (const Vec2d unit = Squashed(oval, local); unit.Dot(unit) <= 1) return point;
  const auto [a, b] = oval.radii;
  double s = std::max({0.0, a * (std::abs(local.x) - a), b * (std::abs(local.y) - b)});
  Vec2d unit;
  for (int step = 0; step < 64; ++step) {
    unit = {a * local.x / (s + a * a), b * local.y / (s + b * b)};
    const double slope = 2 * (unit.x * unit.x / (s + a * a) + unit.y * unit.y / (s + b * b));
    const double next = s + (unit.Dot(unit) - 1) / slope;
    if (!(next > s)) break;
    s = next;
  }
  return frame.ToWorld({a * unit.x, b * unit.y});
}

Vec2d NearestOnOutline(const Outline& outline, const Frame& frame, Vec2d point) {
  if (Encloses(outline, frame, point)) return point;
  std::array<Vec2d, 2> edge = {frame.origin, frame.origin};
  const auto search = [&](bool skip_cuts) {
    double least = kEndless;
    ForEachEdge(outline, frame, [&](Vec2d from, Vec2d to) {
      const Vec2d off = Segment::Joining(from, to).NearestTo(point) - point;
      if (off.Dot(off) >= least || (skip_cuts && IsCut(outline, frame, from, to))) return;
      least = off.Dot(off);
      edge = {from, to};
    });
  };
  search(false);
  if (IsCut(outline, frame, edge[0], edge[1])) search(true);
  return Segment::Joining(edge[0], edge[1]).NearestTo(point);
}

// Each corner is put on one side of the ray once, so no ray slips between two edges.
Impact ImpactOnEdge(const Segment& ray, Vec2d from, Vec2d to) {
  const double first = ray.way.Cross(from - ray.from);
  const double second = ray.way.Cross(to - ray.from);
  if ((first > 0 && second > 0) || (first < 0 && second < 0)) return {};
  const auto along = [&](Vec2d point) {
    return (point - ray.from).Dot(ray.way) / ray.way.Dot(ray.way);
  };
  Stretch met{std::min(along(from), along(to)), std::max(along(from), along(to))};
  Vec2d normal;
  if (first != second) {
    const Vec2d edge = to - from;
    const double t = (from - ray.from).Cross(edge) / (second - first);
    met.begin = met.end = first == 0 ? along(from) : second == 0 ? along(to) : t;
    normal = edge.Right() * (second > first ? 1 : -1);
  }
  met = met.Within(kWholeSegment);
  return met.empty() ? Impact{} : Impact{met.begin, normal};
}

Impact ImpactOnOutline(const Outline& outline, const Frame& frame, const Segment& ray) {
  if (Encloses(outline, frame, ray.from)) return {0};
  Impact first;
  ForEachEdge(outline, frame, [&](Vec2d from, Vec2d to) {
    const Impact impact = ImpactOnEdge(ray, from, to);
    if (impact.t == kEndless || impact.t > first.t || IsCut(outline, frame, from, to)) return;
    // At a corner, the face that the ray meets more squarely.
    if (impact.t < first.t ||
        impact.normal.Unit().Dot(ray.way) < first.normal.Unit().Dot(ray.way)) {
      first = impact;
    }
  });
  return first;
}

// The distance to an oval is convex along the path, so it is below `radius` on one stretch, round
// the closest approach.
Stretch PassageByOval(const Oval& oval, const Frame& frame, const Segment& path, double radius) {
  const auto overlaps = [&](double t) {
    return (NearestOnOval(oval, frame, path.At(t)) - path.At(t)).Length() < radius;
  };
  const Segment squashed = Squashed(oval, frame, path);
  double closest = -squashed.from.Dot(squashed.way) / squashed.way.Dot(squashed.way);
  if (const Vec2d foot = squashed.At(closest); foot.Dot(foot) > 1) {
    const Vec2d tip = frame.ToWorld({foot.Unit().x * oval.radii.x, foot.Unit().y * oval.radii.y});
    closest = (tip - path.from).Dot(path.way) / path.way.Dot(path.way);
  }
  closest = closest > 0 ? std::min(closest, 1.0) : 0;
  if (!overlaps(closest)) return {};
  const auto end_toward = [&](double outside) {
    if (overlaps(outside)) return outside;
    double inside = closest;
    for (int step = 0; step < 32; ++step) {
      const double middle = (inside + outside) / 2;
      (overlaps(middle) ? inside : outside) = middle;
    }
    return inside;
  };
  return {end_toward(0), end_toward(1)};
}

void AddOutlinePassages(const Outline& outline, const Frame& frame, const Segment& path,
                        double radius, std::vector<Stretch>& passages) {
  const size_t first = passages.size();
  ForEachEdge(outline, frame, [&](Vec2d from, Vec2d to) {
    const Stretch near =
        StretchNear(path, Segment::Joining(from, to), radius).Within(kWholeSegment);
    if (near.begin < near.end && !IsCut(outline, frame, from, to)) passages.push_back(near);
  });
  // Away from all edges, the path is wholly inside or wholly outside.
  SortStretches(passages, first);
  double reached = 0;
  for (size_t i = first, last = passages.size(); i <= last; ++i) {
    const Stretch next = i < last ? passages[i] : Stretch{1, 1};
    if (reached < next.begin && Encloses(outline, frame, path.At((reached + next.begin) / 2))) {
      passages.push_back({reached, next.begin});
    }
    reached = std::max(reached, next.end);
  }
}

}  // namespace

Vec2d NearestPoint(const Piece& piece, Vec2d point) {
  if (const auto* stadium = std::get_if<Stadium>(&piece.form)) {
    const Vec2d center = NearestOnSpine(*stadium, piece.frame, point);
    if ((point - center).Length() <= stadium->radius) return point;
    return center + (point - center).Unit() * stadium->radius;
  }
  if (const auto* oval = std::get_if<Oval>(&piece.form))
    return NearestOnOval(*oval, piece.frame, point);
  return NearestOnOutline(std::get<Outline>(piece.form), piece.frame, point);
}

Impact FirstImpact(const Piece& piece, const Segment& ray) {
  if (ray.way == Vec2d{}) return NearestPoint(piece, ray.from) == ray.from ? Impact{0} : Impact{};
  if (const auto* stadium = std::get_if<Stadium>(&piece.form)) {
    const Stretch inside = StretchInStadium(ray, *stadium, piece.frame).Within(kWholeSegment);
    if (inside.empty()) return {};
    const Vec2d hit = ray.At(inside.begin);
    return {inside.begin, hit - NearestOnSpine(*stadium, piece.frame, hit)};
  }
  if (const auto* oval = std::get_if<Oval>(&piece.form)) {
    const Segment squashed = Squashed(*oval, piece.frame, ray);
    const Stretch inside = StretchInDisc(squashed, {}, 1).Within(kWholeSegment);
    if (inside.empty()) return {};
    return {inside.begin, piece.frame.Turn(Squashed(*oval, squashed.At(inside.begin)))};
  }
  return ImpactOnOutline(std::get<Outline>(piece.form), piece.frame, ray);
}

void AddPassages(const Piece& piece, const Segment& path, double radius,
                 std::vector<Stretch>& passages) {
  radius *= 1 - 0x1p-32;  // To slide along an edge is not to overlap it.
  if (const auto* outline = std::get_if<Outline>(&piece.form)) {
    return AddOutlinePassages(*outline, piece.frame, path, radius, passages);
  }
  const auto* stadium = std::get_if<Stadium>(&piece.form);
  const Stretch near =
      stadium != nullptr
          ? StretchInStadium(path, {stadium->radius + radius, stadium->half_length}, piece.frame)
                .Within(kWholeSegment)
          : PassageByOval(std::get<Oval>(piece.form), piece.frame, path, radius);
  if (near.begin < near.end) passages.push_back(near);
}

void SortStretches(std::vector<Stretch>& stretches, size_t first) {
  std::sort(stretches.begin() + static_cast<ptrdiff_t>(first), stretches.end(),
            [](Stretch a, Stretch b) { return a.begin < b.begin; });
}

}  // namespace flownav::internal
