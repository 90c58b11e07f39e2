#include "tests/support/links.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

bool IsOnProfile(const NavigationManager& world, const Link& link, uint8_t profile) {
  if (link.profiles.empty() ? profile == 0 : std::ranges::count(link.profiles, profile) > 0)
    return true;
  const std::optional<ProfileView> view = world.GetProfileView(profile);
  return view && IsOnProfile(world, link, view->base);
}

}  // namespace

Vec2 PointIn(const GridGeometry& grid, Cell cell) {
  return PointAt(grid, cell.x + 0.3, cell.y + 0.6);
}

Link RandomLink(Random& random, const NavigationManager& world) {
  const GridGeometry& grid = world.grid();
  const Cell from = random.CellIn(grid.columns, grid.rows);
  Cell to = random.CellIn(grid.columns, grid.rows);
  if (random.Percent(30)) {
    to.x = std::clamp(from.x + random.Int(-6, 6), 0, grid.columns - 1);
    to.y = std::clamp(from.y + random.Int(-6, 6), 0, grid.rows - 1);
  }
  Link link{.from = PointIn(grid, from), .to = PointIn(grid, to)};
  if (const std::vector<LinkId> others = world.links().List(); !others.empty()) {
    if (random.Percent(25)) link.from = world.links().Get(random.Pick(others))->to;
    if (random.Percent(20)) link.to = world.links().Get(random.Pick(others))->from;
  }
  const float length = std::hypot(link.to.x - link.from.x, link.to.y - link.from.y);
  link.cost = random.Pick({0.f, 0.f, grid.cell_size, length / 8, length * 0.9f, length, length * 3,
                           grid.cell_size * 1e5f});
  link.two_way = random.Percent(35);
  if (random.Percent(15)) link.max_radius = random.Pick({0.2f, 0.45f, 0.8f, 1.5f}) * grid.cell_size;
  if (random.Percent(15)) link.profiles = random.Pick<std::vector<uint8_t>>({{255}, {255, 0}, {7}});
  return link;
}

std::vector<LinkStep> StepsFor(NavigationManager& world, Mover mover) {
  const Nodes nodes(world.GetProfile(mover.profile), mover.radius);
  std::vector<LinkStep> steps;
  for (const LinkId id : world.links().List()) {
    const Link link = world.links().Get(id).value();
    if (!IsOnProfile(world, link, mover.profile) || mover.radius > link.max_radius.value_or(kHuge))
      continue;
    const std::vector<Cell> from = nodes.ReadAt(link.from);
    const std::vector<Cell> to = nodes.ReadAt(link.to);
    if (from.empty() || to.empty() || !nodes.IsOpen(from[0]) || !nodes.IsOpen(to[0])) continue;
    steps.push_back({from[0], to[0], DistanceOf(link.cost, world.grid())});
    if (link.two_way) steps.push_back({to[0], from[0], steps.back().distance});
  }
  return steps;
}

std::vector<float> ReferenceWithLinks(NavigationManager& world, Mover mover,
                                      const std::vector<GoalCell>& goals, Metric metric) {
  return ReferenceDistances(world.GetProfile(mover.profile), goals, metric, mover.radius,
                            StepsFor(world, mover))
      .value();
}

}  // namespace flownav::test
