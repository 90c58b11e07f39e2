// A trail keeps only its bends: its last point slides on for as long as the agent holds its line.
#include "nav/service/picture/trails.h"

#include <cmath>
#include <iterator>

#include "nav/service/picture/canvas.h"

namespace flownav::service {
namespace {

// In cells.
constexpr float kShortestStretch = 0.3f;
constexpr float kWidestSwerve = 0.12f;

void ExtendTrail(Trails::Trail& trail, Vec2 position, float cell_size) {
  std::vector<Vec2>& points = trail.points;
  const Vec2 step = position - points.back();
  const float length = Length(step);
  if (length < kShortestStretch * cell_size) return;

  const Vec2 bearing = trail.bearing;
  if (step.x * bearing.x + step.y * bearing.y > 0) {
    const Vec2 stretch = position - points[points.size() - 2];
    if (std::abs(stretch.x * bearing.y - stretch.y * bearing.x) <= kWidestSwerve * cell_size) {
      points.back() = position;
      return;
    }
  }
  if (points.size() == Trails::kMaxPoints) {
    points.erase(points.begin(), points.begin() + Trails::kMaxPoints / 8);
  }
  points.push_back(position);
  trail.bearing = step * (1 / length);
}

}  // namespace

void Trails::Start(NavigationManager& world) {
  Extend(world);
  const size_t count = world.agents().size();
  const size_t stride = (count + kMaxTrails - 1) / kMaxTrails;
  AgentArrays agents;
  if (trails_.size() * stride >= count || !world.agents().ReadAll(agents).ok()) return;
  for (size_t i = 0; i < count && trails_.size() < kMaxTrails; i += stride) {
    if (agents.active[i] != 0) trails_.try_emplace(agents.ids[i], Trail{{agents.positions[i]}, {}});
  }
}

void Trails::Extend(NavigationManager& world) {
  for (auto entry = trails_.begin(); entry != trails_.end();) {
    const absl::StatusOr<AgentInfo> agent = world.agents().Get(entry->first);
    if (agent.ok()) ExtendTrail(entry->second, agent->options.position, world.grid().cell_size);
    entry = agent.ok() ? std::next(entry) : trails_.erase(entry);
  }
}

}  // namespace flownav::service
