#include "flownav/goal.h"

namespace flownav {

Goal Goal::At(Vec2 position) {
  Goal goal;
  goal.parts_.push_back({GoalPoint{position}});
  return goal;
}

Goal Goal::Within(Vec2 position, const Shape& shape) {
  Goal goal;
  goal.parts_.push_back({GoalArea{position, shape}});
  return goal;
}

Goal Goal::RimOf(ObstacleId obstacle) {
  Goal goal;
  goal.parts_.push_back({GoalRim{obstacle}});
  return goal;
}

Goal Goal::AwayFrom(Vec2 from, float distance) {
  Goal goal;
  goal.parts_.push_back({GoalRetreat{from, distance}});
  return goal;
}

Goal Goal::AnyOf(absl::Span<const Goal> goals) {
  Goal all;
  for (const Goal& goal : goals) {
    all.parts_.insert(all.parts_.end(), goal.parts_.begin(), goal.parts_.end());
  }
  return all;
}

Goal Goal::WithStartCost(float cost) const {
  Goal goal = *this;
  for (GoalPart& part : goal.parts_) part.start_cost += cost;
  return goal;
}

}  // namespace flownav
