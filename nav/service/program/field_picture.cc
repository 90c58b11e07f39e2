#include "nav/service/program/field_picture.h"

#include <variant>

#include "nav/service/picture/palette.h"
#include "profiles/formats/status_macros.h"

namespace flownav::service {
namespace {

bool IsGoalObstacle(const Goal& goal, ObstacleId id) {
  for (const GoalPart& part : goal.parts()) {
    const auto* const rim = std::get_if<GoalRim>(&part.place);
    if (rim != nullptr && rim->obstacle == id) return true;
  }
  return false;
}

absl::Status DrawSolidObstacles(const NavigationManager& world, const Goal& goal,
                                Painter& painter) {
  for (const ObstacleId id : world.ListObstacles()) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, world.GetObstacle(id));
    if (obstacle.terrain_cost) continue;  // The ground shows it.
    painter.DrawShape(obstacle.position, obstacle.shape,
                      IsGoalObstacle(goal, id) ? palette::kGoal : palette::kBuilding);
  }
  return absl::OkStatus();
}

absl::Status DrawPreview(NavigationManager& world, const FieldStudy& study,
                         const Obstacle& obstacle, Painter& painter) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, world.AddObstacle(obstacle));
  FlowField field = study.field;
  for (const Route& route : study.routes) {
    const std::vector<Vec2> detour = field.TracePath(route.from);
    if (detour != route.path) painter.DrawRoute(detour, palette::kPreview);
  }
  painter.DrawShape(obstacle.position, obstacle.shape, palette::kPreview.Faded(0.7f));
  return world.RemoveObstacle(id);
}

}  // namespace

absl::Status DrawStudy(NavigationManager& world, const FieldStudy& study, Painter& painter) {
  const FieldRequest& request = study.question.request;
  painter.DrawField(world.GetProfile(request.profile), study.field);
  FLOWNAV_RETURN_IF_ERROR(DrawSolidObstacles(world, request.goal, painter));
  if (study.question.preview) {
    FLOWNAV_RETURN_IF_ERROR(DrawPreview(world, study, *study.question.preview, painter));
  }
  for (const Route& route : study.routes) painter.DrawRoute(route.path, palette::kRoute);
  for (const Route& route : study.routes) {
    if (route.path.empty()) {
      painter.DrawCross(route.from, palette::kRoute);
    } else {
      painter.DrawDot(route.from, palette::kRoute);
    }
  }
  // The ground shows goal cells, but a single one is too small to find.
  for (const GoalPart& part : request.goal.parts()) {
    if (const auto* const point = std::get_if<GoalPoint>(&part.place)) {
      painter.DrawTarget(point->position, palette::kGoal);
    }
  }
  return absl::OkStatus();
}

}  // namespace flownav::service
