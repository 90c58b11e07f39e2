#include "nav/service/picture/scene.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>

#include "nav/service/picture/palette.h"

namespace flownav::service {
namespace {

bool IsGoalObstacle(const Goal& goal, ObstacleId id) {
  return std::any_of(goal.parts().begin(), goal.parts().end(), [&](const GoalPart& part) {
    const auto* const rim = std::get_if<GoalRim>(&part.place);
    return rim != nullptr && rim->obstacle == id;
  });
}

// Itself, or through the profiles that it is a view of.
bool MarksProfile(const NavigationManager& world, const Obstacle& obstacle, uint8_t profile) {
  const std::vector<uint8_t>& named = obstacle.profiles;
  if (named.empty() ? profile == 0 : std::count(named.begin(), named.end(), profile) > 0)
    return true;
  const std::optional<ProfileView> view = world.GetProfileView(profile);
  return view && (view->without & obstacle.groups.membership) == 0 &&
         MarksProfile(world, obstacle, view->base);
}

Color BuildingColor(const Obstacle& obstacle) {
  return obstacle.blocks_sight && obstacle.blocks_bullets ? palette::kBuilding : palette::kLowCover;
}

Color AgentColor(const AgentInfo& agent) {
  if (agent.state == AgentState::kStuck) return palette::kStuck;
  const Color team = palette::TeamColor(agent.options.team);
  return agent.state == AgentState::kUnreachable ? Blend(team, palette::kBlack.Faded(0.5f)) : team;
}

}  // namespace

void DrawBuildings(const NavigationManager& world, uint8_t profile, const Goal& goal,
                   Painter& painter) {
  // Two passes, since a building may stand on a deck that was added after it.
  for (const bool solid_pass : {false, true}) {
    for (const ObstacleId id : world.ListObstacles()) {
      const Obstacle obstacle = *world.GetObstacle(id);
      if (solid_pass != (obstacle.active && obstacle.solid())) continue;
      if (!MarksProfile(world, obstacle, profile)) continue;
      const ShapePart placed = PlacedShapeOf(obstacle);
      if (solid_pass) {
        painter.DrawShape(placed,
                          IsGoalObstacle(goal, id) ? palette::kGoal : BuildingColor(obstacle));
      } else if (!obstacle.active) {
        painter.DrawZone(placed, palette::kWhite.Faded(0.3f), palette::kWhite.Faded(0));
      } else if (obstacle.deck) {
        painter.DrawZone(placed, palette::kDeck, palette::kDeck.Faded(0.35f));
      }
    }
  }
}

void DrawSensors(NavigationManager& world, Painter& painter) {
  for (const SensorId id : world.sensors().List()) {
    const std::vector<CellRect> cells = *world.sensors().CellsOf(id);
    painter.TintCells(cells, palette::kSensor.Faded(0.35f));
    // A sensor of cells alone has a point for its shape, which stands for nothing.
    const Sensor sensor = *world.sensors().Get(id);
    if (std::holds_alternative<PointShape>(sensor.shape)) continue;
    painter.DrawZone(PlacedShapeOf(sensor), palette::kSensor, palette::kSensor.Faded(0.15f));
  }
}

void DrawGoalPoints(const Goal& goal, Painter& painter) {
  for (const GoalPart& part : goal.parts()) {
    if (const auto* const point = std::get_if<GoalPoint>(&part.place)) {
      painter.DrawTarget(point->position, palette::kGoal);
    }
  }
}

void DrawTrails(NavigationManager& world, const Trails& trails, Painter& painter) {
  // A lone trail is plain to see, and a thousand show where the traffic was heavy.
  const float opacity = std::min(1.5f / std::sqrt(static_cast<float>(trails.all().size())), 0.8f);
  for (const auto& [id, trail] : trails.all()) {
    const absl::StatusOr<AgentInfo> agent = world.agents().Get(id);
    if (!agent.ok()) continue;
    std::vector<Vec2> points = trail.points;
    points.push_back(agent->options.position);
    painter.DrawLine(points, 1.2f, palette::TeamColor(agent->options.team).Faded(opacity));
  }
}

std::vector<AgentInfo> ReadAgents(NavigationManager& world) {
  AgentArrays arrays;
  std::vector<AgentInfo> agents;
  if (!world.agents().ReadAll(arrays).ok()) return agents;
  agents.reserve(arrays.ids.size());
  for (const AgentId id : arrays.ids) {
    AgentInfo agent = *world.agents().Get(id);
    agent.order.reset();  // It is not drawn, and a large goal would be held once for each agent.
    if (agent.options.active) agents.push_back(std::move(agent));
  }
  return agents;
}

void DrawAgents(absl::Span<const AgentInfo> agents, Painter& painter) {
  for (const AgentInfo& agent : agents) {
    const bool moving = agent.state == AgentState::kMoving || agent.state == AgentState::kStuck;
    painter.DrawUnit(agent.options.position, agent.options.radius,
                     moving ? agent.options.heading : Vec2{}, agent.holding, AgentColor(agent));
  }
}

}  // namespace flownav::service
