#include "tests/trials/dice.h"

#include <algorithm>
#include <cmath>

#include "flownav/collision.h"

namespace flownav::trials {

float Dice::Tick() {
  return random_.Pick(
      {0.05f, 0.05f, 0.05f, 0.05f, 0.05f, 1.f / 60, 1.f / 30, 0.0625f, 0.1f, 0.25f});
}

float Dice::Radius(float largest) {
  const float most = std::min(largest, random_.Pick({0.5f, 0.5f, 1.f, 1.f, 2.f, 4.f}));
  if (random_.Percent(70)) return Uniform(random_, 0.1f, most);
  return 0.5f * random_.Int(1, std::max(1, static_cast<int>(2 * most)));
}

Berth Dice::AnyBerth(float largest) {
  constexpr int kLeastRoom = 12;
  for (int sizes = 0; sizes < 20; ++sizes) {
    const float radius = Radius(largest);
    const int side = SideFor(grid(), radius * grid().cell_size);
    const Nodes& nodes = stage_.ground->NodesFor(side);
    for (int places = 0; places < 30; ++places) {
      const Cell node = random_.CellIn(grid().columns, grid().rows);
      const int region = nodes.RegionOf(node);
      if (region != Nodes::kNoRoom && nodes.SizeOf(region) >= kLeastRoom) {
        return {radius, side, node};
      }
    }
  }
  return {0.1f, 1, random_.CellIn(grid().columns, grid().rows)};
}

Cell Dice::CellNear(Cell cell) {
  const int reach = random_.Pick({3, 20, 100, 100, 100, 100, 100, 100, 100, 1000});
  const auto near = [&](int at, int count) {
    return random_.Int(std::max(0, at - reach), std::min(count - 1, at + reach));
  };
  return {near(cell.x, grid().columns), near(cell.y, grid().rows)};
}

std::optional<Cell> Dice::NodeFor(const Berth& berth, bool joined) {
  const Nodes& nodes = stage_.ground->NodesFor(berth.side);
  for (int tries = 0; tries < 100; ++tries) {
    Cell node = CellNear(berth.node);
    // A way along a row or a column meets corners and walls head on.
    if (random_.Percent(6)) node.x = berth.node.x;
    if (random_.Percent(6)) node.y = berth.node.y;
    const int region = nodes.RegionOf(node);
    if (region != Nodes::kNoRoom && (!joined || region == nodes.RegionOf(berth.node))) return node;
  }
  return std::nullopt;
}

Spot Dice::SpotIn(Cell cell) {
  const double x = Uniform(random_, 0, 1);
  const double y = Uniform(random_, 0, 1);
  const Spot within = random_.Pick<Spot>({{0.5, 0.5},
                                          {0.5, 0.5},
                                          {0, 0},
                                          {0, 0},
                                          {0, 0.5},
                                          {0.5, 0},
                                          {0, y},
                                          {x, 0},
                                          {x, y},
                                          {x, y},
                                          {x, y},
                                          {x, y}});
  return Spot{1.0 * cell.x, 1.0 * cell.y} + within;
}

Spot Dice::ClearSpot(const Berth& berth) {
  for (int tries = 0; tries < 8; ++tries) {
    const Spot at = SpotIn(berth.node);
    if (stage_.ground->WallGap(at, berth.radius) >= berth.radius) return at;
  }
  return stage_.ground->NodesFor(berth.side).CenterOf(berth.node);
}

AgentOptions Dice::Unit(float radius, Spot at) {
  const float size = grid().cell_size;
  AgentOptions unit = {.position = ToWorld(grid(), at), .radius = radius * size};
  // Coarse floats can round a point by the edge off the grid.
  if (!grid().CellAt(unit.position)) unit.position = ToWorld(grid(), at * 0.9 + Spot{1, 1});

  const int pace = random_.Int(0, 99);
  unit.speed = size * (pace < 3    ? Uniform(random_, 0.5f, 2)
                       : pace < 92 ? Uniform(random_, 2, 12)
                                   : Uniform(random_, 12, 40));
  unit.heading = random_.Percent(30) ? random_.Pick<Vec2>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
                                     : Vec2{Uniform(random_, -1, 1), Uniform(random_, -1, 1)};
  const int limits = random_.Int(0, 99);
  if (limits >= 45 && limits < 88) {
    const float seconds_to_speed = Uniform(random_, 0.1f, random_.Pick({1.f, 1.f, 3.f}));
    unit.acceleration = unit.speed / seconds_to_speed;
  }
  if (limits >= 63) unit.turn_rate = Uniform(random_, 0.5f, random_.Pick({2.f, 5.f, 12.f}));
  return unit;
}

Order Dice::ToPoint(const Berth& berth) {
  const int kind = random_.Int(0, 99);
  Cell cell = CellNear(berth.node);  // It may be in a wall.
  if (kind < 92) cell = NodeFor(berth, kind < 82).value_or(cell);
  if (kind == 99) cell.x = random_.Pick({-2, grid().columns + 1});
  return {.position = ToWorld(grid(), SpotIn(cell))};
}

std::vector<Order> Dice::Orders(const Berth& berth) {
  const float size = grid().cell_size;
  std::vector<Order> orders;
  for (int waypoints = random_.Percent(6) ? random_.Int(1, 3) : 0; waypoints > 0; --waypoints) {
    orders.push_back(ToPoint(berth));
  }
  Order last = ToPoint(berth);
  const std::vector<Obstacle>& obstacles = stage_.map.obstacles;
  // The oracle measures a range to an area's cells, so an area must have some.
  if (random_.Percent(6) && grid().CellAt(last.position)) {
    last.place = Order::Place::kArea;
    const Vec2 extent = Vec2{Uniform(random_, 1, 8), Uniform(random_, 1, 8)} * size;
    last.shape = random_.Pick<Shape>({Rectangle{extent.x, extent.y}, Circle{extent.x / 2}});
  } else if (!obstacles.empty() && random_.Percent(15)) {
    const size_t index = random_.Int(0, static_cast<int>(obstacles.size()) - 1);
    const Obstacle& rimmed = obstacles[index];
    if (!CellsCoveredBy(grid(), rimmed.shape, rimmed.position, rimmed.rotation).value().empty()) {
      last = {.place = Order::Place::kRim, .position = rimmed.position, .obstacle = index};
    }
  }
  if (random_.Percent(last.place == Order::Place::kPoint ? 5 : 25)) {
    last.range = size * Uniform(random_, 0.1f, random_.Pick({1.f, 8.f}));
  }
  orders.push_back(last);
  return orders;
}

}  // namespace flownav::trials
