#pragma once

#include "absl/status/status.h"
#include "flownav/navigation_manager.h"
#include "nav/service/picture/painter.h"
#include "nav/service/program/field_study.h"

namespace flownav::service {

// Draws the field, the obstacles, the goals and the routes; and a previewed obstacle with the
// routes that it would change. To trace those it adds the obstacle, and then removes it again.
absl::Status DrawStudy(NavigationManager& world, const FieldStudy& study, Painter& painter);

}  // namespace flownav::service
