// Row by row. A row is a strip, and a piece covers the cells under its shadow on that strip. For a
// polygon the shadow is that of its edges, and of its inside along the middle of the strip.
#include "profiles/footprints/rasterise.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "profiles/footprints/pieces.h"
#include "profiles/footprints/raster_axis.h"

namespace flownav::internal {
namespace {

// In cells.
struct RasterEdge {
  RasterEdge(Vec2d from, Vec2d to) : top(from), bottom(to) {
    if (std::tie(from.y, from.x) <= std::tie(to.y, to.x)) return;
    std::swap(top, bottom);
    winding = -1;
  }

  auto ends() const { return std::tie(top.y, top.x, bottom.y, bottom.x); }
  double XAt(double y) const {
    return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
  }

  Vec2d top;
  Vec2d bottom;
  int winding = 1;
};

// Makes one of the edges that coincide, which are next to each other, and drops those that cancel.
void MergeCoinciding(std::vector<RasterEdge>& edges) {
  size_t kept = 0;
  for (const RasterEdge& edge : edges) {
    if (kept > 0 && edges[kept - 1].ends() == edge.ends()) {
      edges[kept - 1].winding += edge.winding;
    } else {
      edges[kept++] = edge;
    }
  }
  edges.erase(edges.begin() + static_cast<ptrdiff_t>(kept), edges.end());
  std::erase_if(
      edges, [](const RasterEdge& edge) { return edge.winding == 0 || edge.top == edge.bottom; });
}

// Paints one piece, which is given in cells.
class PieceRaster {
 public:
  PieceRaster(RasterAxis x, RasterAxis y, CellSetBuilder& cells) : x_(x), y_(y), cells_(cells) {}

  Vec2d Slack(Vec2d reach) const { return {x_.Slack(reach.x), y_.Slack(reach.y)}; }

  void FillBox(Vec2d center, Vec2d reach) {
    const Run columns = x_.Cover(center.x, reach.x);
    const Run rows = y_.Cover(center.y, reach.y);
    cells_.Add(Between(columns.begin, rows.begin, columns.end, rows.end));
  }

  void FillDisc(Vec2d center, double radius) {
    const Run rows = y_.Cover(center.y, radius);
    for (int row = rows.begin; row < rows.end; ++row) {
      const double gap = std::max(row - center.y, center.y - row - 1);
      const double off = gap > 0 ? gap + y_.Slack(radius) : 0;
      if (off >= radius) continue;
      cells_.Add(row, x_.Cover(center.x, std::sqrt((radius - off) * (radius + off))));
    }
  }

  // An oval is an upright one that is sheared: its chord at a height y is centred on `shear * y`.
  void FillOval(Vec2d center, Vec2d radii, Vec2d axis, Vec2d reach) {
    const double skew = (radii.x * radii.x - radii.y * radii.y) * axis.x * axis.y;
    const double shear = skew / (reach.y * reach.y);
    const double aspect = radii.x * radii.y / (reach.y * reach.y);
    const Vec2d slack = Slack(reach);
    const Run rows = y_.Entered(center.y - reach.y, center.y + reach.y, slack.y);
    for (int row = rows.begin; row < rows.end; ++row) {
      const auto farthest = [&](double side) {
        const double y = std::clamp(side * skew / reach.x, row + slack.y - center.y,
                                    row + 1 - slack.y - center.y);
        const double chord = std::sqrt(std::max(0.0, (reach.y - y) * (reach.y + y)));
        return center.x + shear * y + side * aspect * chord;
      };
      cells_.Add(row, x_.Entered(farthest(-1), farthest(1), slack.x));
    }
  }

  // A negative `slack` also takes the cells that are only touched.
  void Trace(std::vector<RasterEdge>& edges, Vec2d slack, bool filled) {
    std::sort(edges.begin(), edges.end(),
              [](const RasterEdge& a, const RasterEdge& b) { return a.ends() < b.ends(); });
    if (filled) MergeCoinciding(edges);
    if (edges.empty()) return;
    double lowest = -kEndless;
    for (const RasterEdge& edge : edges) lowest = std::max(lowest, edge.bottom.y);
    const Run rows = y_.Entered(edges.front().top.y, lowest, slack.y);

    std::vector<RasterEdge> active;
    auto next = edges.begin();
    for (int row = rows.begin; row < rows.end; ++row) {
      const double top = row + slack.y;
      const double bottom = row + 1 - slack.y;
      for (; next != edges.end() && next->top.y < bottom; ++next) active.push_back(*next);
      std::erase_if(active, [&](const RasterEdge& edge) { return edge.bottom.y <= top; });
      for (const RasterEdge& edge : active) {
        const double first = edge.top.y >= top ? edge.top.x : edge.XAt(top);
        const double last = edge.bottom.y <= bottom ? edge.bottom.x : edge.XAt(bottom);
        cells_.Add(row, x_.Entered(std::min(first, last), std::max(first, last), slack.x));
      }
      if (filled) FillInside(active, row, slack.x);
    }
  }

 private:
  void FillInside(const std::vector<RasterEdge>& edges, int row, double slack) {
    const double y = row + 0.5;
    crossings_.clear();
    for (const RasterEdge& edge : edges) {
      if (edge.top.y <= y && y < edge.bottom.y) crossings_.emplace_back(edge.XAt(y), edge.winding);
    }
    std::sort(crossings_.begin(), crossings_.end());
    int winding = 0;
    double start = 0;
    for (const auto& [x, turn] : crossings_) {
      if (winding == 0) start = x;
      winding += turn;
      if (winding == 0) cells_.Add(row, x_.Entered(start, x, slack));
    }
  }

  RasterAxis x_;
  RasterAxis y_;
  CellSetBuilder& cells_;
  std::vector<std::pair<double, int>> crossings_;
};

void FillStadium(const Stadium& stadium, const Frame& frame, Vec2d slack, PieceRaster& raster) {
  const Segment spine = SpineOf(stadium, frame);
  raster.FillDisc(spine.from, stadium.radius);
  if (stadium.half_length == 0) return;
  const Vec2d end = spine.At(1);
  raster.FillDisc(end, stadium.radius);
  const Vec2d side = frame.Turn({0, stadium.radius});
  std::vector<RasterEdge> edges = {{spine.from - side, end - side},
                                   {end - side, end + side},
                                   {end + side, spine.from + side},
                                   {spine.from + side, spine.from - side}};
  raster.Trace(edges, slack, true);
}

void RasterisePiece(const GridGeometry& grid, const Piece& piece, double shift,
                    CellSetBuilder& cells) {
  const auto scaled = [&](Vec2d way) {
    return Vec2d{way.x / grid.cell_size, way.y / grid.cell_size};
  };
  const Vec2d magnitude =
      scaled(piece.frame.magnitude + Vec2d{std::abs(grid.origin.x), std::abs(grid.origin.y)});
  PieceRaster raster({magnitude.x, grid.columns}, {magnitude.y, grid.rows}, cells);
  const Frame frame{scaled(piece.frame.origin - Widen(grid.origin)) + Vec2d{shift, shift},
                    piece.frame.axis};

  // About its own origin, where nothing of its size is lost to rounding.
  const Frame turned{.axis = frame.axis};
  Extent extent;
  AddToExtent({turned, piece.form}, extent);
  const Vec2d reach = scaled(extent.high - extent.low) * 0.5;
  const Vec2d middle = scaled(extent.middle());
  const Vec2d slack = raster.Slack(reach + Vec2d{std::abs(middle.x), std::abs(middle.y)});

  const auto* stadium = std::get_if<Stadium>(&piece.form);
  const auto* outline = std::get_if<Outline>(&piece.form);
  const bool disc = stadium != nullptr && stadium->half_length == 0;
  const bool line = outline != nullptr && !outline->filled;
  const bool upright = outline != nullptr && outline->rectangle && frame.axis.x * frame.axis.y == 0;
  const bool sliver = !disc && !line && (reach.x <= slack.x || reach.y <= slack.y);
  if (upright || sliver) return raster.FillBox(frame.origin + middle, reach);

  if (stadium != nullptr) {
    return FillStadium({stadium->radius / grid.cell_size, stadium->half_length / grid.cell_size},
                       frame, slack, raster);
  }
  if (outline == nullptr) {
    return raster.FillOval(frame.origin, scaled(std::get<Oval>(piece.form).radii), frame.axis,
                           reach);
  }
  std::vector<RasterEdge> edges;
  edges.reserve(outline->points.size());
  ForEachEdge(*outline, turned, [&](Vec2d from, Vec2d to) {
    edges.emplace_back(frame.origin + scaled(from), frame.origin + scaled(to));
  });
  // A line along the grid's first border has no magnitude, and must still touch the first cells.
  constexpr double kLeast = 0x1p-36;
  raster.Trace(edges, line ? Vec2d{-kLeast, -kLeast} - slack : slack, outline->filled);
}

}  // namespace

CellSet Rasterise(const GridGeometry& grid, const Shape& shape, const Frame& frame, double shift) {
  CellSetBuilder cells;
  ForEachPiece(shape, frame,
               [&](const Piece& piece) { RasterisePiece(grid, piece, shift, cells); });
  return std::move(cells).Finish();
}

CellSet RasteriseLine(const GridGeometry& grid, Cell from, Cell to) {
  // Such a line meets a corner, or misses it by far more than this.
  constexpr double kTouching = -0x1p-32;
  CellSetBuilder cells;
  std::vector<RasterEdge> edges = {{{from.x + 0.5, from.y + 0.5}, {to.x + 0.5, to.y + 0.5}}};
  PieceRaster({0, grid.columns}, {0, grid.rows}, cells).Trace(edges, {kTouching, kTouching}, false);
  return std::move(cells).Finish();
}

}  // namespace flownav::internal
