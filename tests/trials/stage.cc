#include "tests/trials/stage.h"

#include <utility>

namespace flownav::trials {
namespace {

WorldOptions OptionsFor(const GridGeometry& grid, Executor* executor) {
  // Half a cell short, so that rounding cannot add a column or a row. No field outlives its scene,
  // so a small cache does.
  return {.width = (grid.columns - 0.5f) * grid.cell_size,
          .height = (grid.rows - 0.5f) * grid.cell_size,
          .cell_size = grid.cell_size,
          .origin = grid.origin,
          .field_cache_bytes = size_t{32} << 20,
          .executor = executor};
}

}  // namespace

World::World(const Map& map, Executor* executor)
    : options_(OptionsFor(map.grid, executor)),
      nav_(NavigationManager::Create(options_).value()),
      map_obstacles_(map.obstacles.size()) {
  Must(nav_.GetProfile(0).WriteCells(map.grid.bounds(), map.costs));
  for (const Obstacle& obstacle : map.obstacles) Make({.edit = obstacle});
  bare_ = nav_.Snapshot();
}

Goal World::GoalOf(const Order& order) const {
  if (order.place == Order::Place::kRim) return Goal::RimOf(obstacles_[order.obstacle]);
  if (order.place == Order::Place::kArea) return Goal::Within(order.position, order.shape);
  return Goal::At(order.position);
}

void World::Make(const Change& change) {
  if (const auto* fill = std::get_if<FillRect>(&change.edit)) {
    Must(nav_.GetProfile(0).Apply({*fill}));
  } else if (const auto* obstacle = std::get_if<Obstacle>(&change.edit)) {
    obstacles_.push_back(nav_.AddObstacle(*obstacle).value());
  } else {
    Must(nav_.RemoveObstacle(obstacles_[std::get<Removal>(change.edit).obstacle]));
  }
}

void World::Reset() {
  Must(nav_.Restore(bare_));
  obstacles_.resize(map_obstacles_);
}

void World::Reload() { nav_ = NavigationManager::Load(nav_.Save(), options_).value(); }

Stage::Stage(Map new_map)
    : map(std::move(new_map)),
      played(map),
      surveyed(map),
      ground(std::make_shared<Ground>(surveyed.nav().GetProfile(0))) {}

}  // namespace flownav::trials
