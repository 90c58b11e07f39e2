// The target for the points, obstacles and goals of the command line: one to a line, each tried as
// all three.
#include <sstream>
#include <string>
#include <vector>

#include "nav/service/program/place_syntax.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {

bool FuzzPlaces(std::string_view input) {
  NavigationManager world =
      Must(NavigationManager::Create({.width = 16, .height = 16}), "a world can be made");
  std::vector<ObstacleId> obstacles;
  Vec2 from = {1, 1};
  bool all_accepted = true;
  std::istringstream lines{std::string(input)};
  for (std::string line; std::getline(lines, line);) {
    if (const auto point = service::ParsePoint(line); Accepted(point.status())) from = *point;
    if (const auto obstacle = service::ParseObstacle(line); Accepted(obstacle.status())) {
      const absl::StatusOr<ObstacleId> id = world.AddObstacle(*obstacle);
      if (Accepted(id.status())) obstacles.push_back(*id);
    }
    const absl::StatusOr<Goal> goal = service::ParseGoal(line, obstacles);
    all_accepted &= Accepted(goal.status());
    if (!goal.ok()) continue;
    absl::StatusOr<FlowField> field = world.GetField({.goal = *goal});
    if (Accepted(field.status())) Require(field->Sample(from).cost >= 0, "a cost is a number");
  }
  return all_accepted;
}

}  // namespace flownav::fuzz
