// The oracle for flow fields: Dijkstra over single cells, on dense arrays, with the update written
// out in full. It reads a profile through its public getters and shares nothing with the tile
// solver, not even constants, so that one mistake cannot hide in both.
#include "flownav/reference.h"

#include <algorithm>
#include <array>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "flownav/limits.h"

namespace flownav {
namespace reference {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();
constexpr std::array<Cell, 8> kSteps = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

// A value for each node. Off the grid it is infinite, which stands for blocked and for unreached.
struct Plane {
  Plane(int column_count, int row_count)
      : columns(column_count),
        rows(row_count),
        values(static_cast<size_t>(column_count) * row_count, kNever) {}

  uint32_t Index(Cell cell) const { return cell.y * columns + cell.x; }
  Cell CellOf(uint32_t index) const {
    return {static_cast<int>(index) % columns, static_cast<int>(index) / columns};
  }
  float At(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
    return inside ? values[Index(cell)] : kNever;
  }

  int columns;
  int rows;
  std::vector<float> values;
};

// The highest of the `k` values along `axis` that start k / 2 before each node.
Plane Widen(const Plane& plane, Cell axis, int k) {
  Plane wide(plane.columns, plane.rows);
  for (uint32_t index = 0; index < plane.values.size(); ++index) {
    const Cell node = plane.CellOf(index);
    float highest = 0;
    for (int i = -(k / 2); i < k - k / 2; ++i) {
      highest = std::max(highest, plane.At(node + Cell{axis.x * i, axis.y * i}));
    }
    wide.values[index] = highest;
  }
  return wide;
}

Plane ReadWeights(const GridProfile& profile, int k) {
  Plane weights(profile.grid().columns, profile.grid().rows);
  for (uint32_t index = 0; index < weights.values.size(); ++index) {
    const Cell cell = weights.CellOf(index);
    if (profile.IsBlocked(cell)) continue;
    weights.values[index] = std::max(1.f, std::nearbyint(408.f * profile.GetCost(cell)));
  }
  if (k == 1) return weights;
  return Widen(Widen(weights, {1, 0}, k), {0, 1}, k);
}

// For a straight step, the two cells beside it are its own ends.
bool CanStep(const Plane& weights, Cell from, Cell step) {
  return weights.At(from + step) != kNever && weights.At(from + Cell{step.x, 0}) != kNever &&
         weights.At(from + Cell{0, step.y}) != kNever;
}

// Past 2^24 a small addition could be lost, and then a route would stop rising.
float Up(float distance) { return distance + std::max(1.f, distance * 0x1.000002p-24f); }
float Extend(float distance, float step) { return std::max(distance + step, Up(distance)); }
float Diagonal(float weight) { return std::nearbyint(weight * 1.41421356f); }

// The links, by the index of the node that they lead to.
using LinksByExit = std::multimap<uint32_t, LinkStep>;

void SolveOctile(const Plane& weights, const LinksByExit& links,
                 const std::vector<uint32_t>& sources, Plane& distances) {
  struct Arc {
    float length;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                   boost::no_property, uint32_t, uint32_t>;
  const auto count = static_cast<uint32_t>(weights.values.size());
  std::vector<std::pair<uint32_t, uint32_t>> ends;
  std::vector<Arc> arcs;
  for (uint32_t index = 0; index < count; ++index) {
    if (weights.values[index] == kNever) continue;
    const Cell node = weights.CellOf(index);
    for (const Cell step : kSteps) {
      if (!CanStep(weights, node, step)) continue;
      // The search runs against the route, so the cell that a unit leaves is the arc's head.
      const float weight = weights.At(node + step);
      ends.emplace_back(index, weights.Index(node + step));
      arcs.push_back({step.x != 0 && step.y != 0 ? Diagonal(weight) : weight});
    }
    for (auto [link, end] = links.equal_range(index); link != end; ++link) {
      ends.emplace_back(index, weights.Index(link->second.from));
      arcs.push_back({link->second.distance});
    }
  }
  const Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), count);
  std::vector<boost::default_color_type> colors(count, boost::white_color);
  const auto indices = get(boost::vertex_index, graph);
  boost::dijkstra_shortest_paths_no_init(
      graph, sources.begin(), sources.end(), boost::dummy_property_map(),
      boost::make_iterator_property_map(distances.values.begin(), indices),
      get(&Arc::length, graph), indices, std::less<>(), &Extend, 0.f,
      boost::default_dijkstra_visitor(),
      boost::make_iterator_property_map(colors.begin(), indices));
}

// What `node` would cost by way of its straight neighbour at `step` and the diagonals beside that.
float AnyAngleCandidate(const Plane& weights, const Plane& distances, Cell node, Cell step) {
  const float w = weights.At(node);
  const float a = distances.At(node + step);
  float b = kNever;
  for (const Cell diagonal : {step + Cell{step.y, step.x}, step + Cell{-step.y, -step.x}}) {
    if (CanStep(weights, node, diagonal)) b = std::min(b, distances.At(node + diagonal));
  }
  const float octile = std::min(Extend(a, w), Extend(b, Diagonal(w)));
  const float near_step = (a * (2.f / 3) + w * 1.0540926f) + b * (1.f / 3);
  const float far_step = (a * (1.f / 3) + w * 1.2018504f) + b * (2.f / 3);
  return std::min(octile,
                  std::max(std::nearbyint(std::min(near_step, far_step)), Up(std::max(a, b))));
}

// A candidate is above every value that it is made from, so nodes still settle in rising order.
void SolveAnyAngle(const Plane& weights, const LinksByExit& links,
                   const std::vector<uint32_t>& sources, Plane& distances) {
  using Entry = std::pair<float, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const uint32_t index : sources) open.emplace(distances.values[index], index);
  while (!open.empty()) {
    const auto [distance, index] = open.top();
    open.pop();
    if (distance != distances.values[index]) continue;
    for (auto [link, end] = links.equal_range(index); link != end; ++link) {
      const uint32_t entry = weights.Index(link->second.from);
      const float offer = Extend(distance, link->second.distance);
      if (offer >= distances.values[entry]) continue;
      distances.values[entry] = offer;
      open.emplace(offer, entry);
    }
    for (const Cell step : kSteps) {
      const Cell node = weights.CellOf(index) + step;
      if (weights.At(node) == kNever || distances.At(node) <= distance) continue;
      // Only the pairs that hold the settled node can have changed.
      float best = kNever;
      for (const Cell back : {Cell{-step.x, 0}, Cell{0, -step.y}}) {
        if (back == Cell{}) continue;
        best = std::min(best, AnyAngleCandidate(weights, distances, node, back));
      }
      if (best >= distances.At(node)) continue;
      distances.values[weights.Index(node)] = best;
      open.emplace(best, weights.Index(node));
    }
  }
}

std::vector<float> Solve(const GridProfile& profile, absl::Span<const GoalCell> goals,
                         absl::Span<const LinkStep> steps, Metric metric, int k) {
  const Plane weights = ReadWeights(profile, k);
  Plane distances(weights.columns, weights.rows);
  std::vector<uint32_t> sources;
  for (const GoalCell& goal : goals) {
    if (weights.At(goal.cell) == kNever) continue;
    float& distance = distances.values[weights.Index(goal.cell)];
    if (distance == kNever) sources.push_back(weights.Index(goal.cell));
    distance = std::min(distance, std::abs(goal.distance));  // Negative zero has other bits.
  }
  LinksByExit links;
  for (const LinkStep& step : steps) {
    if (weights.At(step.from) != kNever && weights.At(step.to) != kNever)
      links.emplace(weights.Index(step.to), step);
  }
  if (metric == Metric::kOctile) {
    SolveOctile(weights, links, sources, distances);
  } else {
    SolveAnyAngle(weights, links, sources, distances);
  }
  return std::move(distances.values);
}

absl::Status Check(const GridGeometry& grid, const char* what, Cell cell, float distance) {
  if (!grid.Contains(cell)) {
    return absl::OutOfRangeError(absl::StrCat(what, " cell (", cell.x, ", ", cell.y,
                                              ") is off the ", grid.columns, "x", grid.rows,
                                              " grid"));
  }
  if (std::isfinite(distance) && distance >= 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("a ", what, "'s distance must be finite and 0 or more, but is ", distance));
}

}  // namespace
}  // namespace reference

absl::StatusOr<std::vector<float>> ReferenceDistances(const GridProfile& profile,
                                                      absl::Span<const GoalCell> goals,
                                                      Metric metric, float radius,
                                                      absl::Span<const LinkStep> links) {
  const GridGeometry& grid = profile.grid();
  if (!std::isfinite(radius) || radius < 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("radius must be finite and 0 or more, but is ", radius));
  }
  const double k = std::ceil(2 * static_cast<double>(radius) / grid.cell_size * (1 - 1e-6));
  if (k > kMaxUnitCells) {
    return absl::InvalidArgumentError(absl::StrCat(
        "radius ", radius, " makes a unit ", k, " cells wide, but the limit is ", kMaxUnitCells));
  }
  absl::Status status;
  for (const GoalCell& goal : goals)
    status.Update(reference::Check(grid, "goal", goal.cell, goal.distance));
  for (const LinkStep& link : links) {
    for (const Cell end : {link.from, link.to})
      status.Update(reference::Check(grid, "link", end, link.distance));
  }
  if (!status.ok()) return status;
  return reference::Solve(profile, goals, links, metric, std::max(1, static_cast<int>(k)));
}

}  // namespace flownav
