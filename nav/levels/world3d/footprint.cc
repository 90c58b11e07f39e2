// A solid's footprint is its exact slice wherever the height of the ground makes no difference to
// that. Otherwise it is the cells in which the solid meets the space over some patch of ground.
#include "nav/levels/world3d/footprint.h"

#include <map>
#include <optional>

#include "flownav/limits.h"
#include "nav/levels/world3d/prism.h"
#include "nav/levels/world3d/slice.h"

namespace flownav::world3d {
namespace {

// It has an area even for an upright sheet.
Bounds AreaUnder(const Solid& solid, const Lattice& lattice) {
  const Bounds world = lattice.AreaOf(lattice.grid().bounds());
  return solid.bounds.Grown(lattice.slack() / 2).Within(world);
}

Interval GroundHeightsUnder(const Solid& solid, const Ground& ground) {
  Interval heights;
  const Bounds area = AreaUnder(solid, ground.lattice());
  if (area.low.x < area.high.x && area.low.z < area.high.z) {
    ground.ForEachPatch(area, [&](const Patch& patch) {
      for (const Point& corner : patch.outline) heights.Add(corner.y);
    });
  }
  // Off the grid it takes no cells, but still stops sight.
  if (heights.empty()) {
    const Point middle = Between(solid.bounds.low, solid.bounds.high, 0.5);
    heights.Add(ground.PlaneAt(middle).At(middle));
  }
  return heights;
}

// The slice, if it is the same for ground at any of `heights`, as that of a sunken wall is.
std::optional<std::vector<ShapePart>> SteadySlice(const Solid& solid, Interval heights,
                                                  Interval band, const Point& origin) {
  const Interval widest = {heights.low + band.low, heights.high + band.high};
  if (heights.high - heights.low <= solid.height_slack() / 4) return Slice(solid, widest, origin);
  const bool convex = solid.kind == Solid::Kind::kConvex || solid.kind == Solid::Kind::kRound;
  if (!convex && !solid.fills_bounds) return std::nullopt;
  // Over a point where it is both above the highest step and below the lowest head, it blocks.
  const auto slice = Slice(solid, widest, origin);
  const bool steady = slice == Slice(solid, {heights.high + band.low, kEndless}, origin) &&
                      slice == Slice(solid, {-kEndless, heights.low + band.high}, origin);
  return steady ? slice : std::nullopt;
}

class BlockedCells {
 public:
  BlockedCells(const Solid& solid, Interval band, const Lattice& lattice)
      : solid_(solid),
        band_(band),
        lattice_(lattice),
        window_(lattice.CellsOf(solid.bounds.Grown(lattice.slack()))),
        blocked_(static_cast<size_t>(window_.columns) * window_.rows) {
    if (solid.kind == Solid::Kind::kRelief) band_.high = kEndless;
  }

  void AddOver(const Patch& patch) {
    const Bounds reach = BoundsRound(patch.outline);
    if (reach.low.y + band_.low > solid_.bounds.high.y) return;
    if (reach.high.y + band_.high < solid_.bounds.low.y) return;
    const Prism prism(patch, band_);
    solid_.ForEachTriangle(reach, [&](const Triangle& triangle) {
      // An upright sheet on a cell border must block something, so it takes both sides.
      const bool thin = solid_.kind == Solid::Kind::kSheet && GradientOf(triangle) == kEndless;
      const double inset = thin ? -lattice_.slack() : lattice_.slack();
      lattice_.ForEachCell(prism.Cut(OutlineOf(triangle)), inset, window_,
                           [&](Cell cell) { blocked_[IndexIn(window_, cell)] = true; });
    });
    if (!solid_.watertight() && solid_.kind != Solid::Kind::kRound) return;
    lattice_.ForEachCell(patch.outline, lattice_.slack(), window_, [&](Cell cell) {
      if (!blocked_[IndexIn(window_, cell)]) blocked_[IndexIn(window_, cell)] = Fills(patch, cell);
    });
  }

  // Runs of cells, with those that repeat from row to row joined.
  std::vector<CellRect> Rects() const {
    std::vector<CellRect> rects;
    std::map<std::pair<int, int>, size_t> last_of_run;
    const int right = window_.x + window_.columns;
    for (int y = window_.y; y < window_.y + window_.rows; ++y) {
      for (int x = window_.x; x < right; ++x) {
        const int start = x;
        while (x < right && blocked_[IndexIn(window_, {x, y})]) ++x;
        if (x == start) continue;
        const auto [last, is_new] = last_of_run.try_emplace({start, x});
        if (!is_new && rects[last->second].y + rects[last->second].rows == y) {
          ++rects[last->second].rows;
        } else {
          last->second = rects.size();
          rects.push_back({start, y, x - start, 1});
        }
      }
    }
    return rects;
  }

 private:
  // Whether the solid is in the space over this cell's share of `patch`. No triangle is.
  bool Fills(Patch patch, Cell cell) const {
    ClipInPlan(patch.outline, lattice_.AreaOf({cell.x, cell.y, 1, 1}).Grown(-lattice_.slack()));
    if (patch.outline.empty()) return false;
    if (solid_.kind == Solid::Kind::kRound) return Prism(patch, band_).Meets(solid_.round);
    return solid_.Encloses(Middle(patch.outline) + Point{0, (band_.low + band_.high) / 2, 0});
  }

  const Solid& solid_;
  Interval band_;
  const Lattice& lattice_;
  CellRect window_;
  std::vector<bool> blocked_;
};

std::vector<ShapePart> PartsOf(const Solid& solid, const Point& origin, const Ground& ground,
                               const Walker& walker) {
  const double slack =
      std::min(solid.height_slack(), (double{walker.head_height} - walker.step_height) / 4);
  const Interval band = {walker.step_height + slack, walker.head_height - slack};
  const Interval heights = GroundHeightsUnder(solid, ground);
  if (solid.bounds.high.y <= heights.low + band.low) return {};
  const bool overhead = solid.bounds.low.y >= heights.high + band.high;
  if (overhead && solid.kind != Solid::Kind::kRelief) return {};
  if (auto slice = SteadySlice(solid, heights, band, origin)) return *std::move(slice);

  const Lattice& lattice = ground.lattice();
  const Bounds area = AreaUnder(solid, lattice);
  if (area.low.x >= area.high.x || area.low.z >= area.high.z) return {};
  BlockedCells cells(solid, band, lattice);
  ground.ForEachPatch(area, [&](const Patch& patch) { cells.AddOver(patch); });
  std::vector<ShapePart> parts;
  for (const CellRect rect : cells.Rects()) {
    const Bounds box = lattice.AreaOf(rect);
    parts.push_back({Rectangle{static_cast<float>(box.high.x - box.low.x),
                               static_cast<float>(box.high.z - box.low.z)},
                     {static_cast<float>((box.low.x + box.high.x) / 2 - origin.x),
                      static_cast<float>((box.low.z + box.high.z) / 2 - origin.z)}});
  }
  return parts;
}

}  // namespace

std::vector<Shape> FootprintOf(absl::Span<const Solid> solids, const Point& origin,
                               const Ground& ground, const Walker& walker) {
  std::vector<Compound> compounds;
  size_t weight = kMaxShapePoints;
  for (const Solid& solid : solids) {
    for (ShapePart& part : PartsOf(solid, origin, ground, walker)) {
      weight += WeightOf(part);
      if (weight >= kMaxShapePoints) {
        compounds.emplace_back();
        weight = WeightOf(part);
      }
      compounds.back().parts.push_back(std::move(part));
    }
  }
  std::vector<Shape> shapes;
  for (Compound& compound : compounds) {
    const bool plain = compound.parts.size() == 1 && compound.parts[0].offset == Vec2{};
    shapes.push_back(plain ? std::move(compound.parts[0].shape) : Shape(std::move(compound)));
  }
  return shapes;
}

Bounds GroundThatMatters(const Bounds& solid, const Lattice& lattice) {
  return solid.Grown(2 * lattice.slack());
}

}  // namespace flownav::world3d
