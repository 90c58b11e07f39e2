#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"

namespace flownav::internal {

void PutObstacles(const ObstacleSet::State& obstacles, GroundBill& bill, Writer& out) {
  PutSlots(obstacles, out, [&](const PlacedObstacle& placed) {
    out.Put(placed.obstacle);
    bill.AddObstacle(placed);
  });
}

ObstacleSet::State TakeObstacles(SaveReading& reading, Decoder& in) {
  return TakeSlots<PlacedObstacle>("the number of obstacles", kMaxObstacles, in, [&] {
    const auto obstacle = in.Take<Obstacle>();
    absl::StatusOr<PlacedPtr> placed = PlaceSaved(reading.grid, obstacle);
    if (placed.ok()) reading.bill.AddObstacle(**placed);
    in.Check(reading.bill.CheckCoveredBy(reading.save_bytes));
    return placed;
  });
}

}  // namespace flownav::internal
