// One unit with its orders, on a map that stays as it is or is edited under way.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/support/shapes.h"
#include "tests/trials/dice.h"
#include "tests/trials/kinds.h"
#include "tests/trials/timing.h"

namespace flownav::trials {
namespace {

// A unit's way on the bare map. Edits are aimed by this and not by playing the scene, so that a
// trial's number names the same scene however units move.
class Itinerary {
 public:
  Itinerary(Stage& stage, const AgentOptions& unit, const Order& order) {
    const GridGeometry& grid = stage.map.grid;
    const Body body(grid, unit);
    stage.surveyed.Reset();
    const FieldRequest request = {.goal = stage.surveyed.GoalOf(order), .radius = unit.radius};
    std::vector<Vec2> path =
        stage.surveyed.nav().GetField(request).value().TracePath(unit.position);
    if (path.empty()) path = {unit.position, order.position};
    for (const Vec2 point : path) {
      points_.push_back(ToCells(grid, point));
      const RouteTime time = TimeRoute(*stage.ground, body, AsSpot(unit.heading), points_);
      times_.push_back(time.free + time.allowance / 2);
    }
  }

  float seconds() const { return static_cast<float>(times_.back()); }
  Spot At(double time) const {
    const size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
    if (next == times_.size()) return points_.back();
    const double share = (time - times_[next - 1]) / (times_[next] - times_[next - 1]);
    return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
  }

 private:
  std::vector<Spot> points_;
  std::vector<double> times_;
};

CellRect RectAround(const GridGeometry& grid, Spot at, Cell size) {
  const Cell corner = CellOf(at - Spot{size.x / 2.0 - 0.5, size.y / 2.0 - 0.5});
  const int columns = std::min(size.x, grid.columns);
  const int rows = std::min(size.y, grid.rows);
  return {std::clamp(corner.x, 0, grid.columns - columns),
          std::clamp(corner.y, 0, grid.rows - rows), columns, rows};
}

// A wall, a gap, mud, a building or a fence round `at`.
Change DrawChange(test::Random& random, const GridGeometry& grid, Spot at, float radius) {
  const Vec2 position = {static_cast<float>(at.x), static_cast<float>(at.y)};
  const Cell patch = {random.Int(1, 9), random.Int(1, 9)};
  const int length = random.Pick({5, 15, 200});
  const Cell wall = random.Pick<Cell>({{length, patch.x % 3 + 1}, {patch.x % 3 + 1, length}});
  const float half = radius + Uniform(random, 1, 6);
  switch (random.Int(0, 8)) {
    case 0:
    case 1:
      return {.edit = FillRect{RectAround(grid, at, wall), kWallPaint}};
    case 2:
      return {.edit =
                  FillRect{RectAround(grid, at, {2 * patch.x, 2 * patch.y}), {.blocked = false}}};
    case 3:
      return {.edit =
                  FillRect{RectAround(grid, at, patch), {.cost = random.Pick({0.5f, 3.f, 8.f})}}};
    case 4:
    case 5: {
      const Polyline fence = {{{-half, -half}, {half, -half}, {half, half}, {-half, half}}, true};
      const float rotation = random.Percent(50) ? 0 : Uniform(random, 0, 1.6f);
      return {.edit = test::InWorldUnits(
                  {.position = position, .shape = fence, .rotation = rotation}, grid)};
    }
    case 6:
      return {.edit = test::InWorldUnits(
                  {.position = position, .shape = Rectangle{1.f * patch.x, 1.f * patch.y}}, grid)};
    default:
      return {.edit = test::InWorldUnits(DrawObstacle(random, position, 4), grid)};
  }
}

}  // namespace

Scene DrawLoneScene(test::Random& random, Stage& stage) {
  Dice dice(random, stage);
  const Berth berth = dice.AnyBerth(4);
  // A few start against a wall, or in one.
  const Cell nearby = {std::max(0, berth.node.x - random.Int(0, 2)), berth.node.y};
  const Spot start = random.Percent(4) ? dice.SpotIn(nearby) : dice.ClearSpot(berth);
  return {.dt = dice.Tick(), .squads = {{{dice.Unit(berth.radius, start)}, dice.Orders(berth)}}};
}

Scene DrawEditsScene(test::Random& random, Stage& stage) {
  Scene scene = DrawLoneScene(random, stage);
  const GridGeometry& grid = stage.map.grid;
  const AgentOptions& unit = scene.squads[0].units[0];
  const Itinerary way(stage, unit, scene.squads[0].orders[0]);
  size_t obstacles = stage.map.obstacles.size();
  float time = 0;
  for (int left = random.Int(1, 3); left > 0; --left) {
    time += Uniform(random, 0, std::min(30.f, way.seconds()) * 0.7f);
    // On the unit, just ahead of it, farther along its way, or on its goal.
    const Spot at = way.At(time + random.Pick({0.f, 0.f, 0.3f, way.seconds() / 4, way.seconds()}));
    Change change = DrawChange(random, grid, at, unit.radius / grid.cell_size);
    change.tick = static_cast<int>(time / scene.dt);
    scene.changes.push_back(change);

    const int later = change.tick + 1 + static_cast<int>(Uniform(random, 0, 10) / scene.dt);
    const auto* fill = std::get_if<FillRect>(&change.edit);
    if (random.Percent(45)) {
      scene.changes.push_back(fill != nullptr ? Change{later, FillRect{fill->rect, kBlankPaint}}
                                              : Change{later, Removal{obstacles}});
    }
    obstacles += fill == nullptr;
  }
  std::ranges::stable_sort(scene.changes, {}, &Change::tick);
  return scene;
}

}  // namespace flownav::trials
