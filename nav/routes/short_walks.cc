#include "nav/routes/short_walks.h"

#include <cstdint>
#include <limits>

#include "nav/fields/direction.h"
#include "nav/fields/trace.h"

namespace flownav::internal {

ShortWalks::ShortWalks(Ground& ground, TilePool& pool, absl::Span<const GoalCell> ends)
    : solver_(ground, pool, Metric::kAnyAngle) {
  for (const GoalCell& end : ends) solver_.Lower(end.cell, end.distance);
  solver_.ForgetFinal();
}

float ShortWalks::DistanceAt(Cell node, float most) {
  int64_t unlimited = std::numeric_limits<int64_t>::max();
  if (!solver_.IsFinal(solver_.Find(ChunkOf(node)), solver_.DistanceAt(node)))
    solver_.SolveFor(node, most, unlimited);
  return solver_.DistanceAt(node) <= most ? solver_.DistanceAt(node) : kInfinity;
}

Cell ShortWalks::StepFrom(Cell node, Vec2& owed) const {
  const Surroundings seen = solver_.Look(*solver_.Find(ChunkOf(node)), WithinChunk(node));
  return StepAlong(ChooseHeading(Metric::kAnyAngle, seen), owed);
}

void ShortWalks::Follow(Cell node, std::vector<Cell>& trail) {
  for (Vec2 owed; DistanceAt(node) > 0; trail.push_back(node)) node = node + StepFrom(node, owed);
}

}  // namespace flownav::internal
