#include "nav/levels/world3d/prism.h"

namespace flownav::world3d {
namespace {

double SquareToSegment(const Point& point, const Segment& segment) {
  const Point along = segment.to - segment.from;
  const double square = Dot(along, along);
  const double share = square > 0 ? Dot(point - segment.from, along) / square : 0;
  const Point off = point - Between(segment.from, segment.to, std::clamp(share, 0.0, 1.0));
  return Dot(off, off);
}

// The nearest pair has an end of one segment, or else is the nearest pair of the two whole lines.
double SquareBetween(const Segment& a, const Segment& b) {
  double least = std::min({SquareToSegment(a.from, b), SquareToSegment(a.to, b),
                           SquareToSegment(b.from, a), SquareToSegment(b.to, a)});
  const Point normal = Cross(a.to - a.from, b.to - b.from);
  if (Dot(normal, normal) > 0) {
    const double share = Dot(Cross(b.from - a.from, b.to - b.from), normal) / Dot(normal, normal);
    least = std::min(least, SquareToSegment(Between(a.from, a.to, std::clamp(share, 0.0, 1.0)), b));
  }
  return least;
}

// Whether `round` reaches a face, given that its core does not pass through.
bool ReachesFace(const Round& round, const Outline& face) {
  const double square = round.radius * round.radius;
  Point normal;
  for (size_t i = 0; i < face.size(); ++i) {
    if (SquareBetween(round.core, {face[i], After(face, i)}) < square) return true;
    normal = normal + Cross(face[i] - face[0], After(face, i) - face[0]);
  }
  for (const Point& end : {round.core.from, round.core.to}) {
    const double off = Dot(end - face[0], normal);
    bool over = off * off < square * Dot(normal, normal);
    for (size_t i = 0; over && i < face.size(); ++i) {
      over = Dot(Cross(After(face, i) - face[i], end - face[i]), normal) >= 0;
    }
    if (over) return true;
  }
  return false;
}

// Clipping leaves corners a rounding apart, and the edge between them may point anywhere.
Outline WithoutStubs(const Outline& outline) {
  const double noise = 1e-12 * BoundsRound(outline).Magnitude();
  Outline kept;
  for (size_t i = 0; i < outline.size(); ++i) {
    if (PlanLength(After(outline, i) - outline[i]) > noise) kept.push_back(outline[i]);
  }
  return kept;
}

}  // namespace

Prism::Prism(const Patch& floor, Interval band)
    : floor_{WithoutStubs(floor.outline), floor.plane}, band_(band) {}

Outline Prism::Cut(Outline outline) const {
  if (floor_.outline.size() < 3) return {};
  Clip(outline, [&](const Point& p) { return floor_.plane.At(p) + band_.low - p.y; });
  Clip(outline, [&](const Point& p) { return p.y - floor_.plane.At(p) - band_.high; });
  ClipInPlan(outline, floor_.outline);
  return outline;
}

bool Prism::Meets(const Round& round) const {
  if (floor_.outline.size() < 3) return false;
  if (!Cut({round.core.from, round.core.to}).empty()) return true;
  Outline bottom;
  Outline top;
  for (const Point& corner : floor_.outline) {
    bottom.push_back(corner + Point{0, band_.low, 0});
    top.push_back(corner + Point{0, band_.high, 0});
  }
  if (ReachesFace(round, bottom) || ReachesFace(round, top)) return true;
  for (size_t i = 0; i < top.size(); ++i) {
    if (ReachesFace(round, {bottom[i], After(bottom, i), After(top, i), top[i]})) return true;
  }
  return false;
}

}  // namespace flownav::world3d
