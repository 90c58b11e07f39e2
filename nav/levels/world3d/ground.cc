#include "nav/levels/world3d/ground.h"

#include <optional>
#include <tuple>

namespace flownav::world3d {
namespace {

// The same triangle with a positive Turn, unless it is a wall.
std::optional<Triangle> AsTop(const Triangle& t) {
  if (GradientOf(t) == kEndless) return std::nullopt;
  return Turn(t[0], t[1], t[2]) > 0 ? t : Triangle{t[0], t[2], t[1]};
}

// Whether `point` is over `top`, or within `slack` of that.
bool IsOver(const Triangle& top, const Point& point, double slack) {
  for (int i = 0; i < 3; ++i) {
    const Point& next = top[(i + 1) % 3];
    if (Turn(top[i], next, point) < -slack * PlanLength(next - top[i])) return false;
  }
  return BoundsRound(top).Grown(slack).TouchesInPlan({point, point});
}

void KeepHigher(std::optional<Plane>& best, const Plane& plane, const Point& point) {
  const auto key = [&](const Plane& p) {
    return std::tuple(p.At(point), p.rise_x, p.rise_z, p.anchor);
  };
  if (!best || key(*best) < key(plane)) best = plane;
}

std::optional<Plane> TopOf(const Solid& solid, const Point& point, double slack) {
  std::optional<Plane> best;
  solid.ForEachTriangle(Bounds{point, point}.Grown(slack), [&](const Triangle& triangle) {
    const std::optional<Triangle> top = AsTop(triangle);
    if (top && IsOver(*top, point, slack)) KeepHigher(best, PlaneOf(*top), point);
  });
  return best;
}

// A piece of a plane, and the things that may yet cut it up.
template <class Cutter>
struct Piece {
  Outline outline;
  std::vector<Cutter> cutters;
};

// `outline`, with those of `cutters` that reach it.
template <class Cutter, class Reaches>
Piece<Cutter> PieceOf(Outline outline, const std::vector<Cutter>& cutters, Reaches reaches) {
  const Bounds bounds = BoundsRound(outline);
  Piece<Cutter> piece = {std::move(outline), {}};
  for (const Cutter& cutter : cutters) {
    if (reaches(cutter, bounds)) piece.cutters.push_back(cutter);
  }
  return piece;
}

// Cutters are sorted by place, so one from the middle tends to halve the work that is left.
template <class Cutter>
Cutter TakeMiddle(std::vector<Cutter>& cutters) {
  const auto middle = cutters.begin() + cutters.size() / 2;
  const Cutter cutter = *middle;
  cutters.erase(middle);
  return cutter;
}

// The part of `outline` that `cover` is over by more than `margin`.
Outline HiddenPart(Outline outline, const Triangle& cover, double margin) {
  const Plane above = PlaneOf(cover);
  Clip(outline, [&](const Point& p) { return p.y + margin - above.At(p); });
  ClipInPlan(outline, OutlineOf(cover));
  return outline;
}

// Visits what is left of `patch` when all that `covers` hide is cut away.
void VisitUncovered(const Patch& patch, std::vector<Triangle> covers, double margin, double slack,
                    PatchVisitor visit) {
  const auto reaches = [](const Triangle& cover, const Bounds& bounds) {
    return BoundsRound(cover).TouchesInPlan(bounds);
  };
  std::sort(covers.begin(), covers.end());
  std::vector<Piece<Triangle>> pieces = {{patch.outline, std::move(covers)}};
  while (!pieces.empty()) {
    Piece<Triangle> piece = std::move(pieces.back());
    pieces.pop_back();
    if (piece.cutters.empty()) {
      visit({piece.outline, patch.plane});
      continue;
    }
    const Triangle cover = TakeMiddle(piece.cutters);
    if (Breadth(HiddenPart(piece.outline, cover, margin)) <= slack * 0x1p-10) {
      pieces.push_back(std::move(piece));
      continue;
    }
    const auto split_off = [&](auto excess) {
      Outline outside = piece.outline;
      Clip(outside, [&](const Point& p) { return -excess(p); });
      Clip(piece.outline, excess);
      if (Breadth(outside) > slack / 2) {
        pieces.push_back(PieceOf(std::move(outside), piece.cutters, reaches));
      }
    };
    for (int i = 0; i < 3; ++i) {
      split_off([&](const Point& p) { return -Turn(cover[i], cover[(i + 1) % 3], p); });
    }
    const Plane above = PlaneOf(cover);
    split_off([&](const Point& p) { return p.y + margin - above.At(p); });
  }
}

bool RimReaches(const Segment& rim, const Bounds& area) {
  return BoundsRound(std::array{rim.from, rim.to}).TouchesInPlan(area);
}

}  // namespace

std::vector<const Solid*> Ground::SolidsIn(const Bounds& area) const {
  std::vector<const Solid*> found;
  solids_.ForEachTouching(area,
                          [&](const void* s) { found.push_back(static_cast<const Solid*>(s)); });
  return found;
}

Plane Ground::PlaneAt(const Point& point) const {
  std::optional<Plane> best;
  for (const Solid* solid : SolidsIn(Bounds{point, point}.Grown(lattice_.slack()))) {
    std::optional<Plane> top = TopOf(*solid, point, lattice_.slack() * 0x1p-10);
    // Rounding leaves cracks between solids that were meant to meet.
    if (!top) top = TopOf(*solid, point, lattice_.slack());
    if (top) KeepHigher(best, *top, point);
  }
  return best.value_or(Plane{});
}

bool Ground::Covers(const Point& point) const {
  const std::vector<const Solid*> near = SolidsIn(Bounds{point, point}.Grown(lattice_.slack()));
  return std::any_of(near.begin(), near.end(), [&](const Solid* solid) {
    return TopOf(*solid, point, lattice_.slack()).has_value();
  });
}

void Ground::ForEachPatch(const Bounds& area, PatchVisitor visit) const {
  ForEachTop(area, /*level_too=*/true, visit);
  ForEachBare(area, visit);
}

void Ground::ForEachSlope(const Bounds& area, PatchVisitor visit) const {
  ForEachTop(area, /*level_too=*/false, visit);
}

void Ground::ForEachTop(const Bounds& area, bool level_too, PatchVisitor visit) const {
  const double noise = lattice_.slack() * 0x1p-10;
  for (const Solid* solid : SolidsIn(area)) {
    std::vector<const Solid*> rivals = SolidsIn(area.Within(solid->bounds));
    if (solid->kind == Solid::Kind::kRelief) std::erase(rivals, solid);
    const double margin = solid->height_slack() + noise;

    solid->ForEachTriangle(area, [&](const Triangle& triangle) {
      const std::optional<Triangle> top = AsTop(triangle);
      if (!top) return;
      Patch patch = {OutlineOf(*top), PlaneOf(*top)};
      if (!level_too && patch.plane.rise_x == 0 && patch.plane.rise_z == 0) return;
      ClipInPlan(patch.outline, area);
      if (Breadth(patch.outline) <= noise) return;

      const Bounds bounds = BoundsRound(patch.outline);
      std::vector<Triangle> covers;
      for (const Solid* rival : rivals) {
        if (rival->bounds.high.y <= bounds.low.y || !rival->bounds.TouchesInPlan(bounds)) continue;
        rival->ForEachTriangle(bounds.Grown(-noise), [&](const Triangle& other) {
          if (std::max({other[0].y, other[1].y, other[2].y}) <= bounds.low.y) return;
          const std::optional<Triangle> cover = AsTop(other);
          if (cover && Breadth(HiddenPart(patch.outline, *cover, margin)) > noise) {
            covers.push_back(*cover);
          }
        });
      }
      if (covers.empty()) return visit(patch);
      VisitUncovered(patch, std::move(covers), margin, lattice_.slack(), visit);
    });
  }
}

// A piece that no rim crosses is all bare or all covered.
void Ground::ForEachBare(const Bounds& area, PatchVisitor visit) const {
  const Outline whole = {{area.low.x, 0, area.low.z},
                         {area.high.x, 0, area.low.z},
                         {area.high.x, 0, area.high.z},
                         {area.low.x, 0, area.high.z}};
  std::vector<Piece<Segment>> pieces = {{whole, RimsIn(area)}};
  while (!pieces.empty()) {
    Piece<Segment> piece = std::move(pieces.back());
    pieces.pop_back();
    if (piece.cutters.empty()) {
      if (!Covers(Middle(piece.outline))) visit({piece.outline, {}});
      continue;
    }
    const Segment rim = TakeMiddle(piece.cutters);
    for (const double side : {-1.0, 1.0}) {
      Outline half = piece.outline;
      Clip(half, [&](const Point& p) { return side * Turn(rim.from, rim.to, p); });
      if (Breadth(half) > lattice_.slack() * 0x1p-10) {
        pieces.push_back(PieceOf(std::move(half), piece.cutters, RimReaches));
      }
    }
  }
}

std::vector<Segment> Ground::RimsIn(const Bounds& area) const {
  std::vector<Segment> rims;
  const auto take = [&](const void* found) {
    const Segment& rim = *static_cast<const Segment*>(found);
    if (RimReaches(rim, area)) rims.push_back(rim);
  };
  for (const Solid* solid : SolidsIn(area)) {
    if (solid->rim_index) {
      solid->rim_index->ForEachTouching(area, take);
    } else {
      for (const Segment& rim : solid->rims) take(&rim);
    }
  }
  std::sort(rims.begin(), rims.end());
  return rims;
}

}  // namespace flownav::world3d
