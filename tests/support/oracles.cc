#include "tests/support/oracles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tests/support/expect.h"

namespace flownav::test {

Nodes::Nodes(const GridProfile& profile, float radius)
    : grid_(profile.grid()),
      k_(std::max(1, static_cast<int>(std::ceil(2.0 * radius / grid_.cell_size - 1e-4)))) {
  constexpr int kUnlabelled = 0;
  const std::vector<Cell> all = CellsOf(grid_.bounds());
  for (const Cell node : all) {
    bool room = true;
    for (int i = 0; room && i < k_ * k_; ++i) {
      room = !profile.IsBlocked(node + Cell{i % k_ - k_ / 2, i / k_ - k_ / 2});
    }
    regions_.push_back(room ? kUnlabelled : -1);
  }
  // A diagonal step needs both cells beside it, so straight steps alone give the same regions.
  int label = 0;
  std::vector<Cell> open;
  for (const Cell first : all) {
    ++label;
    for (open.push_back(first); !open.empty();) {
      const Cell node = open.back();
      open.pop_back();
      if (Region(node) != kUnlabelled) continue;
      regions_[node.y * grid_.columns + node.x] = label;
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        open.push_back(node + step);
      }
    }
  }
}

int Nodes::Region(Cell node) const {
  return grid_.Contains(node) ? regions_[node.y * grid_.columns + node.x] : -1;
}

std::vector<Cell> Nodes::OpenNodes() const {
  std::vector<Cell> nodes = CellsOf(grid_.bounds());
  std::erase_if(nodes, [&](Cell node) { return !IsOpen(node); });
  return nodes;
}

std::vector<Cell> Nodes::Nearest(Vec2 point, int region) const {
  std::vector<Cell> nodes = OpenNodes();
  if (region >= 0) std::erase_if(nodes, [&](Cell node) { return Region(node) != region; });
  return NearestOf(nodes, point);
}

std::vector<Cell> Nodes::NearestOf(const std::vector<Cell>& nodes, Vec2 point) const {
  const double offset = k_ % 2 == 1 ? 0.5 : 0;
  std::vector<Cell> nearest;
  double least = kInfinity;
  for (const Cell node : nodes) {
    const double x = node.x + offset - (double{point.x} - grid_.origin.x) / grid_.cell_size;
    const double y = node.y + offset - (double{point.y} - grid_.origin.y) / grid_.cell_size;
    const double square = x * x + y * y;
    if (!IsOpen(node) || square > least) continue;
    if (square < least) nearest.clear();
    least = square;
    nearest.push_back(node);
  }
  return nearest;
}

Vec2 Nodes::CenterOf(Cell node) const {
  const double offset = k_ % 2 == 1 ? 0.5 : 0;
  return PointAt(grid_, node.x + offset, node.y + offset);
}

std::vector<Cell> Nodes::ReadAt(Vec2 point) const {
  const std::optional<Cell> cell = grid_.CellAt(point);
  if (!cell) return {};
  const int side = k_ % 2 == 1 ? 1 : 2;
  return NearestOf(CellsOf({cell->x, cell->y, side, side}), point);
}

std::vector<Cell> BlockedCells(const GridProfile& profile) {
  std::vector<Cell> cells = CellsOf(profile.grid().bounds());
  std::erase_if(cells, [&](Cell cell) { return !profile.IsBlocked(cell); });
  return cells;
}

std::vector<Cell> GoalCellsOf(FlowField field) {
  std::vector<Cell> cells;
  for (const GoalCell& goal : field.ReadGoalCells()) cells.push_back(goal.cell);
  return cells;
}

float DistanceOf(float cost, const GridGeometry& grid) {
  return static_cast<float>(std::nearbyint(double{cost} / grid.cell_size * 408));
}

float CostOf(float distance, const GridGeometry& grid) {
  return static_cast<float>(double{distance} / 408 * grid.cell_size);
}

testing::AssertionResult SameBits(const std::vector<float>& actual,
                                  const std::vector<float>& expected, int columns) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " values, not " << expected.size();
  }
  int wrong = 0;
  size_t lowest = 0;  // The others most likely follow from it.
  for (size_t i = 0; i < actual.size(); ++i) {
    if (std::bit_cast<uint32_t>(actual[i]) == std::bit_cast<uint32_t>(expected[i])) continue;
    const bool lower =
        std::min(actual[i], expected[i]) < std::min(actual[lowest], expected[lowest]);
    if (wrong++ == 0 || lower) lowest = i;
  }
  if (wrong == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << wrong << " of " << columns << "x" << actual.size() / columns << " nodes differ; ("
         << lowest % columns << ", " << lowest / columns << ") is " << actual[lowest] << ", not "
         << expected[lowest];
}

std::vector<float> ReferenceFor(NavigationManager& world, const FieldRequest& request,
                                FlowField field) {
  return ReferenceDistances(world.GetProfile(request.profile), field.ReadGoalCells(),
                            request.metric, request.radius, field.ReadLinkSteps())
      .value();
}

testing::AssertionResult MatchesReference(NavigationManager& world, const FieldRequest& request,
                                          FlowField field) {
  const std::vector<float> actual = field.ReadDistances();
  return SameBits(actual, ReferenceFor(world, request, field), world.grid().columns)
         << (request.metric == Metric::kOctile ? " (octile" : " (any-angle") << ", radius "
         << request.radius / world.grid().cell_size << " cells)";
}

testing::AssertionResult MatchesReference(NavigationManager& world, const FieldRequest& request) {
  return MatchesReference(world, request, world.GetField(request).value());
}

Walk Follow(FlowField field, const GridProfile& profile, Vec2 from, float stride) {
  const GridGeometry& grid = profile.grid();
  const double longest = 3.0 * grid.columns * grid.rows + 10;
  Vec2 at = from;
  double length = 0;
  const auto fail = [&](const char* what, const FlowSample& sample) {
    return Walk{testing::AssertionFailure()
                << "the walk from " << from << " " << what << " at " << at << ", in cell "
                << grid.CellAt(at).value_or(Cell{-1, -1}) << ": " << sample};
  };
  while (true) {
    const FlowSample sample = field.Sample(at);
    if (sample.state == SampleState::kArrived) return {testing::AssertionSuccess(), at, length};
    if (sample.state != SampleState::kMoving) return fail("stops", sample);
    if (length > longest) return fail("goes round in circles", sample);
    if (!(std::abs(std::hypot(sample.direction.x, sample.direction.y) - 1) < 1e-5f)) {
      return fail("gets no unit vector", sample);
    }
    const Vec2 next = at + sample.direction * (stride * grid.cell_size);
    const Cell here = grid.CellAt(at).value_or(Cell{-1, -1});
    const Cell there = grid.CellAt(next).value_or(Cell{-1, -1});
    if (profile.IsBlocked(there)) return fail("enters a wall", sample);
    if (profile.IsBlocked({here.x, there.y}) || profile.IsBlocked({there.x, here.y})) {
      return fail("cuts a corner", sample);
    }
    at = next;
    length += stride;
  }
}

}  // namespace flownav::test
