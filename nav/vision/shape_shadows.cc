#include "nav/vision/shape_shadows.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <variant>

namespace flownav::internal {
namespace {

// Where an edge crosses the eye's row, or else the x of its nearer end.
double CrossingOf(Vec2d top, Vec2d bottom) {
  const double share = bottom.y > top.y ? std::clamp(-top.y / (bottom.y - top.y), 0.0, 1.0) : 0;
  return top.x + (bottom.x - top.x) * share;
}

// For the rows on one side of the eye. On that side y is positive, and `near` has the lesser y.
void HideRowsBehind(Vec2d near, Vec2d far, Cell eye, int step, View& view) {
  const int rows = step > 0 ? EndY(view.cells()) - 1 - eye.y : eye.y - view.cells().y;
  if (far.y <= 0 || near.y > rows) return;
  const double near_slope =
      near.y > 0 ? near.x / near.y : std::copysign(kEndless, CrossingOf(near, far));
  const double far_slope = far.x / far.y;
  const double rate = far.y > near.y ? (far.x - near.x) / (far.y - near.y) : 0;
  for (int row = static_cast<int>(std::ceil(std::max(near.y, 1.0))); row <= rows; ++row) {
    const double one = near_slope * row;
    const double other = row >= far.y ? far_slope * row : near.x + rate * (row - near.y);
    view.HideBetween(eye.y + step * row, eye.x + std::min(one, other),
                     eye.x + std::max(one, other));
  }
}

}  // namespace

void ShapeShadows::Cast(const GridGeometry& grid, const PlacedObstacle& placed, Cell eye,
                        View& view) {
  eye_ = Widen(grid.origin) + Vec2d{eye.x + 0.5, eye.y + 0.5} * grid.cell_size;
  cells_per_unit_ = 1.0 / grid.cell_size;
  const CellRect cells = view.cells();
  seen_ = {{cells.x - eye.x - 0.5, cells.y - eye.y - 0.5},
           {EndX(cells) - eye.x - 0.5, EndY(cells) - eye.y - 0.5}};
  ForEachPiece(placed.obstacle.shape, placed.frame, [&](const Piece& piece) {
    edges_.clear();
    AddEdgesOf(piece);
    for (const auto& [top, bottom, winding] : edges_) {
      HideRowsBehind(top, bottom, eye, 1, view);
      HideRowsBehind({bottom.x, -bottom.y}, {top.x, -top.y}, eye, -1, view);
      if (top.y > 0 || bottom.y < 0) continue;
      const double x = CrossingOf(top, bottom);
      view.HideBetween(eye.y, x > 0 ? eye.x + x : -kEndless, x > 0 ? kEndless : eye.x + x);
    }
  });
}

void ShapeShadows::AddEdgesOf(const Piece& piece) {
  const Frame& frame = piece.frame;
  if (const auto* oval = std::get_if<Oval>(&piece.form)) return AddChord(*oval, frame);
  if (const auto* stadium = std::get_if<Stadium>(&piece.form)) {
    const auto [radius, half] = *stadium;
    AddChord({{radius, radius}}, {frame.ToWorld({half, 0})});
    if (half == 0) return;
    AddChord({{radius, radius}}, {frame.ToWorld({-half, 0})});
    for (const double y : {-radius, radius})
      AddEdge(frame.ToWorld({-half, y}), frame.ToWorld({half, y}));
    return;
  }
  const auto& outline = std::get<Outline>(piece.form);
  ForEachEdge(outline, frame, [&](Vec2d from, Vec2d to) {
    const bool faces_away = outline.rectangle && (from - eye_).Cross(to - eye_) > 0;
    if (!faces_away) AddEdge(from, to);
  });
  if (outline.filled && !outline.rectangle) DropCuts();
}

void ShapeShadows::AddChord(const Oval& oval, const Frame& frame) {
  // In these coordinates the oval is the unit disc.
  const Vec2d local = frame.ToLocal(eye_);
  const Vec2d eye = {local.x / oval.radii.x, local.y / oval.radii.y};
  const double square = eye.Dot(eye);
  if (!(square > 1 && square < kEndless)) return;
  const auto tangent = [&](double side) {
    const Vec2d point = (eye + eye.Right() * (side * std::sqrt(square - 1))) * (1 / square);
    return frame.ToWorld({point.x * oval.radii.x, point.y * oval.radii.y});
  };
  AddEdge(tangent(-1), tangent(1));
}

void ShapeShadows::AddEdge(Vec2d from, Vec2d to) {
  const Vec2d first = (from - eye_) * cells_per_unit_;
  const Vec2d second = (to - eye_) * cells_per_unit_;
  const bool down = std::tie(first.y, first.x) < std::tie(second.y, second.x);
  const Edge edge = down ? Edge{first, second, 1} : Edge{second, first, -1};
  if (edge.top.y <= seen_.high.y && edge.bottom.y >= seen_.low.y &&
      std::min(first.x, second.x) <= seen_.high.x && std::max(first.x, second.x) >= seen_.low.x) {
    edges_.push_back(edge);
  }
}

// An edge that a polygon goes along as often one way as the other bounds nothing.
void ShapeShadows::DropCuts() {
  const auto ends = [](const Edge& edge) {
    return std::tie(edge.top.x, edge.top.y, edge.bottom.x, edge.bottom.y);
  };
  std::ranges::sort(edges_, {}, ends);
  for (size_t i = 1; i < edges_.size(); ++i) {
    if (ends(edges_[i]) != ends(edges_[i - 1])) continue;
    edges_[i].winding += std::exchange(edges_[i - 1].winding, 0);
  }
  std::erase_if(edges_, [](const Edge& edge) { return edge.winding == 0; });
}

}  // namespace flownav::internal
