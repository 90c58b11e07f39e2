#include "tests/support/modelled_world.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <variant>

#include "tests/support/expect.h"

namespace flownav::test {
namespace {

constexpr int kEighths = 8;

ModelCell Written(float cost) {
  return cost == kWall ? ModelCell{true, 1} : ModelCell{false, cost};
}

// Edits gather on tile borders, where a change reaches into other tiles.
int RandomCoordinate(Random& random, int side) {
  const int at = random.Int(0, side - 1);
  if (random.Percent(70)) return at;
  return std::clamp(at / kChunkSide * kChunkSide + random.Int(-2, 1), 0, side - 1);
}

CellRect RandomRect(Random& random, const GridGeometry& grid) {
  if (random.Percent(4)) return grid.bounds();
  CellRect rect = {RandomCoordinate(random, grid.columns), RandomCoordinate(random, grid.rows),
                   random.Int(0, random.Pick({2, 6, 70})), random.Int(1, random.Pick({2, 6, 70}))};
  if (random.Percent(10)) {
    rect = {rect.x - rect.x % kChunkSide, rect.y - rect.y % kChunkSide, kChunkSide, kChunkSide};
  }
  rect.columns = std::min(rect.columns, grid.columns - rect.x);
  rect.rows = std::min(rect.rows, grid.rows - rect.y);
  return rect;
}

}  // namespace

ExactShape ExactShape::AtRandom(Random& random, const GridGeometry& grid) {
  // With steps of half a cell, edges often fall on cell borders.
  const int step = random.Pick({1, 4, 4});
  const auto draw = [&](int low, int high) {
    return step * random.Int(low * kEighths / step, high * kEighths / step);
  };
  const bool round = random.Percent(30);
  const int reach = random.Pick({1, 3, 3, 6, round ? 12 : 40});
  return {
      {draw(-2, grid.columns + 2), draw(-2, grid.rows + 2)}, draw(0, reach), draw(0, reach), round};
}

bool ExactShape::Covers(Cell cell) const {
  const auto gap = [](int at, int index) {
    return std::max({0, index * kEighths - at, at - (index + 1) * kEighths});
  };
  const int x = gap(center.x, cell.x);
  const int y = gap(center.y, cell.y);
  return round ? x * x + y * y < half_width * half_width : x < half_width && y < half_height;
}

Vec2 ExactShape::Position(const GridGeometry& grid) const {
  return PointAt(grid, center.x / double{kEighths}, center.y / double{kEighths});
}

Shape ExactShape::ToShape(const GridGeometry& grid) const {
  const auto length = [&](int eighths) {
    return static_cast<float>(eighths) / kEighths * grid.cell_size;
  };
  if (round) return Circle{length(half_width)};
  return Rectangle{length(2 * half_width), length(2 * half_height)};
}

bool ModelObstacle::Marks(uint8_t profile) const {
  if (removed) return false;
  const std::vector<uint8_t>& profiles = obstacle.profiles;
  return profiles.empty() ? profile == 0
                          : std::count(profiles.begin(), profiles.end(), profile) > 0;
}

ModelledWorld::ModelledWorld(const Terrain& terrain, const WorldOptions& options)
    : world_(MakeWorld(terrain, options)) {
  EXPECT_OK(world_.GetProfile(kProfiles[1]).WriteCells(grid().bounds(), terrain.costs));
  for (const float cost : terrain.costs) manual_[0].push_back(Written(cost));
  manual_[1] = manual_[0];
}

std::string ModelledWorld::EditAtRandom(Random& random) {
  return random.Percent(50) ? EditCells(random) : EditObstacles(random);
}

std::string ModelledWorld::EditCells(Random& random) {
  const int layer = random.Percent(80) ? 0 : 1;
  GridProfile& profile = world_.GetProfile(kProfiles[layer]);
  CellRect rect = RandomRect(random, grid());
  const Cell corner = {rect.x, rect.y};
  const float cost = RandomCost(random);
  const bool single = random.Percent(40);
  if (single) rect.columns = rect.rows = 1;
  const auto change = [&](auto rule) {
    for (const Cell cell : CellsOf(rect)) rule(manual_[layer][cell.y * grid().columns + cell.x]);
  };
  const int kind = random.Int(0, 40);
  if (kind < 12) {
    EXPECT_OK(single ? profile.MarkBlocked(corner) : profile.BlockRect(rect));
    change([](ModelCell& cell) { cell.blocked = true; });
    return "block";
  }
  if (kind < 24) {
    EXPECT_OK(single ? profile.Unblock(corner) : profile.UnblockRect(rect));
    change([](ModelCell& cell) { cell.blocked = false; });
    return "unblock";
  }
  if (kind < 35) {
    EXPECT_OK(single ? profile.SetCost(corner, cost) : profile.SetCostRect(rect, cost));
    change([&](ModelCell& cell) { cell.cost = cost; });
    return "set cost";
  }
  if (kind < 40) {
    std::vector<float> costs;
    change([&](ModelCell& cell) {
      costs.push_back(random.Pick({1.f, 1.f, cost, kWall}));
      cell = Written(costs.back());
    });
    EXPECT_OK(profile.WriteCells(rect, costs));
    return "write cells";
  }
  profile.ResetMaps();
  std::fill(manual_[layer].begin(), manual_[layer].end(), ModelCell{});
  return "reset";
}

std::string ModelledWorld::EditObstacles(Random& random) {
  std::vector<ModelObstacle*> present;
  for (ModelObstacle& each : obstacles_) {
    if (!each.removed) present.push_back(&each);
  }
  const int kind = random.Int(0, 19);
  if (present.empty() || kind < 7) {
    AddAtRandom(random);
    return "add";
  }
  ModelObstacle& chosen = *random.Pick(present);
  if (kind < 15) {
    if (kind < 12) {
      chosen.shape.center = chosen.shape.center + Cell{random.Int(-16, 16), random.Int(-16, 16)};
      chosen.obstacle.position = chosen.shape.Position(grid());
    } else {
      const ObstacleId id = chosen.id;
      chosen = RandomObstacle(random);
      chosen.id = id;
    }
    EXPECT_OK(world_.UpdateObstacle(chosen.id, chosen.obstacle));
    return "update";
  }
  if (kind < 19) {
    EXPECT_OK(world_.RemoveObstacle(chosen.id));
    chosen.removed = true;
    return "remove";
  }
  int count = 0;
  for (ModelObstacle* each : present) {
    each->removed = each->obstacle.scene == "camp";
    count += each->removed ? 1 : 0;
  }
  EXPECT_EQ(world_.RemoveScene("camp").value(), count);
  return "remove scene";
}

ObstacleId ModelledWorld::AddAtRandom(Random& random) {
  ModelObstacle& added = obstacles_.emplace_back(RandomObstacle(random));
  added.id = world_.AddObstacle(added.obstacle).value();
  return added.id;
}

ModelObstacle ModelledWorld::RandomObstacle(Random& random) const {
  const ExactShape shape = ExactShape::AtRandom(random, grid());
  Obstacle obstacle = {.position = shape.Position(grid()), .shape = shape.ToShape(grid())};
  if (random.Percent(35)) obstacle.terrain_cost = RandomCost(random);
  obstacle.scene = random.Pick({"", "camp", "camp 2"});
  obstacle.profiles = random.Pick<std::vector<uint8_t>>({{}, {}, {}, {0}, {255}, {255, 0, 255}});
  return {.shape = shape, .obstacle = obstacle};
}

Vec2 ModelledWorld::RandomPoint(Random& random) const {
  const int margin = random.Percent(5) ? 5 : 0;
  const Cell cell = random.CellIn(grid().columns + 2 * margin, grid().rows + 2 * margin);
  const double x = cell.x - margin + double{random.Real(0.02f, 0.98f)};
  const double y = cell.y - margin + double{random.Real(0.02f, 0.98f)};
  return PointAt(grid(), x, y);
}

Goal ModelledWorld::RandomGoal(Random& random) const {
  std::vector<Goal> parts;
  for (int i = random.Pick({1, 1, 1, 2, 3}); i > 0; --i) {
    Goal part = Goal::At(RandomPoint(random));
    const int kind = random.Int(0, 9);
    if (kind < 2) {
      const ExactShape area = ExactShape::AtRandom(random, grid());
      part = Goal::Within(area.Position(grid()), area.ToShape(grid()));
    } else if (kind < 3) {
      const Vec2 from = RandomPoint(random);
      part = Goal::AwayFrom(from, random.Real(0, 90) * grid().cell_size);
    } else if (kind < 7 && !obstacles_.empty()) {
      const ModelObstacle& target = random.Pick(obstacles_);
      if (!target.removed)
        part = kind < 6 ? Goal::RimOf(target.id) : Goal::At(target.obstacle.position);
    }
    const float start = random.Pick({0.f, 0.f, 0.f, 0.f, 2.3f, 30.f, 41'100.f, 1e9f});
    parts.push_back(part.WithStartCost(start * grid().cell_size));
  }
  return Goal::AnyOf(parts);
}

std::vector<ModelCell> ModelledWorld::Combine(uint8_t profile) const {
  std::vector<const ModelObstacle*> marking;
  for (const ModelObstacle& each : obstacles_) {
    if (each.Marks(profile)) marking.push_back(&each);
  }
  std::vector<ModelCell> cells = manual_[profile == 0 ? 0 : 1];
  for (const Cell at : CellsOf(grid().bounds())) {
    ModelCell& cell = cells[at.y * grid().columns + at.x];
    float highest = cell.cost == 1 ? 0 : cell.cost;
    for (const ModelObstacle* each : marking) {
      if (!each->shape.Covers(at)) continue;
      cell.blocked |= !each->obstacle.terrain_cost;
      highest = std::max(highest, each->obstacle.terrain_cost.value_or(0));
    }
    cell.cost = highest == 0 ? 1 : highest;
  }
  return cells;
}

ModelledWorld::Twin ModelledWorld::Rebuild(FieldRequest request) const {
  NavigationManager twin = MakeWorld(Terrain(grid().columns, grid().rows),
                                     {.cell_size = grid().cell_size, .origin = grid().origin});
  std::vector<float> costs;
  for (const ModelCell& cell : manual_[request.profile == 0 ? 0 : 1]) {
    costs.push_back(cell.blocked ? kWall : cell.cost);
  }
  EXPECT_OK(twin.GetProfile(request.profile).WriteCells(grid().bounds(), costs));

  // In the other order, since neither that nor the ids may matter. A goal can only name an
  // obstacle that exists, so removed ones are there, covering nothing, until the field is made.
  std::map<ObstacleId, ObstacleId> ids;
  for (auto each = obstacles_.rbegin(); each != obstacles_.rend(); ++each) {
    ids[each->id] = twin.AddObstacle(each->removed ? Obstacle{} : each->obstacle).value();
  }
  std::vector<Goal> parts;
  for (const GoalPart& part : request.goal.parts()) {
    Goal goal;
    if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
      goal = Goal::At(point->position);
    } else if (const auto* area = std::get_if<GoalArea>(&part.place)) {
      goal = Goal::Within(area->position, area->shape);
    } else if (const auto* retreat = std::get_if<GoalRetreat>(&part.place)) {
      goal = Goal::AwayFrom(retreat->from, retreat->distance);
    } else {
      goal = Goal::RimOf(ids.at(std::get<GoalRim>(part.place).obstacle));
    }
    parts.push_back(goal.WithStartCost(part.start_cost));
  }
  request.goal = Goal::AnyOf(parts);
  FlowField field = twin.GetField(request).value();
  for (const ModelObstacle& each : obstacles_) {
    if (!each.removed) continue;
    EXPECT_OK(twin.RemoveObstacle(ids[each.id]));
  }
  return {std::move(twin), std::move(field)};
}

WorldOptions RandomScale(Random& random) {
  const float size = random.Pick({1.f, 1.f, 32.f, 0.25f, 0.1f, 0.7f, 3.f, 1e-5f, 12'345.f});
  const Vec2 origin = random.Pick<Vec2>({{0, 0}, {0, 0}, {-40, -17}, {10.3f, -0.6f}});
  return {.cell_size = size, .origin = origin * size};
}

float RandomRadius(Random& random, const GridGeometry& grid) {
  return random.Pick({0.f, 0.f, 0.f, 0.4f, 0.5f, 0.7f, 1.f, 1.2f, 2.f, 2.5f}) * grid.cell_size;
}

}  // namespace flownav::test
