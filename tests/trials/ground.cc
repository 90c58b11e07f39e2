#include "tests/trials/ground.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

#include "absl/container/flat_hash_set.h"

namespace flownav::trials {

CellRect CellsAround(Spot a, Spot b, double margin) {
  const Cell low = CellOf({std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin});
  const Cell high = CellOf({std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin});
  return {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

double DistanceTo(CellRect rect, Spot at) {
  return Length(at - Spot{std::clamp<double>(at.x, rect.x, rect.x + rect.columns),
                          std::clamp<double>(at.y, rect.y, rect.y + rect.rows)});
}

Spot ToCells(const GridGeometry& grid, Vec2 point) {
  return {(double{point.x} - grid.origin.x) / grid.cell_size,
          (double{point.y} - grid.origin.y) / grid.cell_size};
}

Vec2 ToWorld(const GridGeometry& grid, Spot at) {
  return {static_cast<float>(grid.origin.x + at.x * grid.cell_size),
          static_cast<float>(grid.origin.y + at.y * grid.cell_size)};
}

double GrainOf(const GridGeometry& grid) {
  const Vec2 end = ToWorld(grid, {1.0 * grid.columns, 1.0 * grid.rows});
  const float farthest = std::max(
      {std::abs(grid.origin.x), std::abs(grid.origin.y), std::abs(end.x), std::abs(end.y)});
  return double{std::nextafter(farthest, 2 * farthest) - farthest} / grid.cell_size;
}

int SideFor(const GridGeometry& grid, float radius) {
  // A radius of a whole number of half cells fits exactly, however its product was rounded.
  return std::max(1, static_cast<int>(std::ceil(2.0 * radius / grid.cell_size * (1 - 1e-6))));
}

// A diagonal step needs both nodes beside it, so straight steps alone find the regions.
Nodes::Nodes(const Ground& ground, int side)
    : side_(side),
      columns_(ground.grid().columns),
      rows_(ground.grid().rows),
      regions_(static_cast<size_t>(columns_) * rows_, kNoRoom) {
  std::vector<Cell> pending;
  const auto claim = [&](Cell node) {
    if (!ground.IsOpen(SquareOf(node)) || RegionOf(node) != kNoRoom) return false;
    regions_[node.y * columns_ + node.x] = static_cast<int>(sizes_.size());
    pending.push_back(node);
    return true;
  };
  for (int y = 0; y < rows_; ++y) {
    for (int x = 0; x < columns_; ++x) {
      if (!claim({x, y})) continue;
      int size = 0;
      for (; !pending.empty(); ++size) {
        const Cell node = pending.back();
        pending.pop_back();
        for (const Cell step : {Cell{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) claim(node + step);
      }
      sizes_.push_back(size);
    }
  }
}

int Nodes::RegionOf(Cell node) const {
  if (node.x < 0 || node.y < 0 || node.x >= columns_ || node.y >= rows_) return kNoRoom;
  return regions_[node.y * columns_ + node.x];
}

Spot Nodes::CenterOf(Cell node) const {
  const double shift = side_ % 2 * 0.5;
  return {node.x + shift, node.y + shift};
}

CellRect Nodes::SquareOf(Cell node) const {
  return {node.x - side_ / 2, node.y - side_ / 2, side_, side_};
}

Nodes::Few Nodes::Under(Spot at, double slack) const {
  const CellRect cells = CellsAround(at, at, slack);
  const int corners = 1 - side_ % 2;
  Few nodes;
  for (int y = cells.y; y < cells.y + cells.rows + corners; ++y) {
    for (int x = cells.x; x < cells.x + cells.columns + corners; ++x) {
      if (RegionOf({x, y}) != kNoRoom) nodes.push_back({x, y});
    }
  }
  return nodes;
}

Nodes::Few Nodes::Nearest(Spot at, double slack) const {
  Few nodes;
  double nearest = kNever;
  const Cell middle = CellOf(at);
  for (int ring = 0; ring <= std::max(columns_, rows_) && ring - 1 <= nearest + slack; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Cell node = middle + Cell{x, y};
        if (RegionOf(node) == kNoRoom) continue;
        nodes.push_back(node);
        nearest = std::min(nearest, Length(CenterOf(node) - at));
      }
    }
  }
  const auto too_far = [&](Cell node) { return Length(CenterOf(node) - at) > nearest + slack; };
  nodes.erase(std::remove_if(nodes.begin(), nodes.end(), too_far), nodes.end());
  return nodes;
}

Cell Nodes::NearestIn(int region, Spot at) const {
  Cell best;
  double nearest = kNever;
  for (int y = 0; y < rows_; ++y) {
    if (std::abs(y - at.y) > nearest + 1) continue;
    for (int x = 0; x < columns_; ++x) {
      if (regions_[y * columns_ + x] != region) continue;
      if (const double distance = Length(CenterOf({x, y}) - at); distance < nearest) {
        nearest = distance;
        best = {x, y};
      }
    }
  }
  return best;
}

void Nodes::Flood(absl::Span<const Cell> seeds, absl::FunctionRef<bool(Cell, double)> visit) const {
  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> pending;
  absl::flat_hash_set<int> seen;
  for (const Cell seed : seeds) pending.emplace(0, seed.x, seed.y);
  const auto open = [&](int x, int y) { return RegionOf({x, y}) != kNoRoom; };
  while (!pending.empty()) {
    const auto [distance, x, y] = pending.top();
    pending.pop();
    if (!seen.insert(y * columns_ + x).second) continue;
    if (!visit({x, y}, distance)) return;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        if (!open(x + dx, y + dy) || !open(x + dx, y) || !open(x, y + dy)) continue;
        if (seen.contains((y + dy) * columns_ + x + dx)) continue;
        pending.emplace(distance + std::sqrt(dx * dx + dy * dy), x + dx, y + dy);
      }
    }
  }
}

Ground::Ground(const GridProfile& profile)
    : grid_(profile.grid()), walls_before_((grid_.columns + size_t{1}) * (grid_.rows + 1)) {
  const int stride = grid_.columns + 1;
  costs_.reserve(static_cast<size_t>(grid_.columns) * grid_.rows);
  for (int y = 0; y < grid_.rows; ++y) {
    int in_row = 0;
    for (int x = 0; x < grid_.columns; ++x) {
      costs_.push_back(profile.GetCost({x, y}));
      in_row += profile.IsBlocked({x, y});
      walls_before_[(y + 1) * stride + x + 1] = walls_before_[y * stride + x + 1] + in_row;
    }
  }
  const auto [cheapest, dearest] = std::ranges::minmax(costs_);
  range_ = {cheapest, dearest};
}

bool Ground::IsOpen(CellRect rect) const {
  const int right = rect.x + rect.columns;
  const int bottom = rect.y + rect.rows;
  if (rect.x < 0 || rect.y < 0 || right > grid_.columns || bottom > grid_.rows) return false;
  const auto before = [&](int x, int y) { return walls_before_[y * (grid_.columns + 1) + x]; };
  return before(right, bottom) - before(rect.x, bottom) ==
         before(right, rect.y) - before(rect.x, rect.y);
}

CostRange Ground::CostsIn(CellRect rect) const {
  if (range_.cheapest == range_.dearest) return range_;
  const auto column = [&](int x) { return std::clamp(x, 0, grid_.columns - 1); };
  const auto row = [&](int y) { return std::clamp(y, 0, grid_.rows - 1); };
  CostRange range;
  for (int y = row(rect.y); y <= row(rect.y + rect.rows - 1); ++y) {
    for (int x = column(rect.x); x <= column(rect.x + rect.columns - 1); ++x) {
      const double cost = costs_[y * grid_.columns + x];
      range = {std::min(range.cheapest, cost), std::max(range.dearest, cost)};
    }
  }
  return range;
}

double Ground::WallGap(Spot at, double reach) const {
  const CellRect near = CellsAround(at, at, reach);
  double gap = reach;
  if (IsOpen(near)) return gap;
  for (int y = near.y; y < near.y + near.rows; ++y) {
    if (IsOpen({near.x, y, near.columns, 1})) continue;
    for (int x = near.x; x < near.x + near.columns; ++x) {
      if (!IsOpen(Cell{x, y})) gap = std::min(gap, DistanceTo({x, y, 1, 1}, at));
    }
  }
  return gap;
}

const Nodes& Ground::NodesFor(int side) {
  return nodes_.try_emplace(side, *this, side).first->second;
}

}  // namespace flownav::trials
