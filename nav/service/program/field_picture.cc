#include "nav/service/program/field_picture.h"

#include <vector>

#include "nav/service/picture/palette.h"
#include "nav/service/picture/scene.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

absl::Status DrawPreview(NavigationManager& world, const FieldStudy& study,
                         const Obstacle& obstacle, Painter& painter) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, world.AddObstacle(obstacle));
  FlowField field = study.field;
  for (const Route& route : study.routes) {
    const std::vector<Vec2> detour = field.TracePath(route.from);
    if (detour != route.path) painter.DrawRoute(detour, palette::kPreview);
  }
  painter.DrawShape(PlacedShapeOf(obstacle), palette::kPreview.Faded(0.7f));
  return world.RemoveObstacle(id);
}

}  // namespace

absl::Status DrawStudy(NavigationManager& world, const FieldStudy& study, Painter& painter) {
  const FieldRequest& request = study.question.request;
  painter.DrawField(world.GetProfile(request.profile), study.field);
  DrawBuildings(world, request.profile, request.goal, painter);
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
  DrawGoalPoints(request.goal, painter);
  return absl::OkStatus();
}

}  // namespace flownav::service
