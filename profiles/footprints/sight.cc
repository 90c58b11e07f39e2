#include "profiles/footprints/sight.h"

namespace flownav::internal {

RayHit HitOf(const Ray& ray, Impact impact) {
  const Segment line = Segment::Joining(Widen(ray.from), Widen(ray.to));
  const Vec2d normal = impact.normal.Unit();
  return {.point = Narrow(line.At(impact.t)),
          .normal = Narrow(impact.t > 0 && normal != Vec2d{} ? normal : line.way.Unit() * -1),
          .distance = Narrow(impact.t * line.way.Length())};
}

std::optional<RayHit> CastAtShapes(const ObstacleSet& obstacles, const Ray& ray, WantedHit wanted) {
  const Segment line = Segment::Joining(Widen(ray.from), Widen(ray.to));
  const uint32_t ignored = obstacles.Find(ray.ignore) ? SlotOf(ray.ignore.value) : kNoSlot;
  Impact first;
  const ObstacleSet::Entry* struck = nullptr;
  double limit = 1;
  obstacles.index().ForEachAlong(line, limit, [&](const ObstacleSet::Entry& entry) {
    const bool blocks =
        ray.purpose == LinePurpose::kSight ? entry.blocks_sight : entry.blocks_bullets;
    if (!blocks || entry.slot == ignored || !Interact(ray.groups, entry.placed->obstacle.groups))
      return;
    ForEachPiece(entry.placed->obstacle.shape, entry.placed->frame, [&](const Piece& piece) {
      const Impact impact = FirstImpact(piece, line);
      // Ties go to the lower slot, as the index keeps no order.
      const bool ties = struck != nullptr && impact.t == first.t && entry.slot < struck->slot;
      if (!(impact.t < first.t) && !ties) return;
      first = impact;
      struck = &entry;
      limit = wanted == WantedHit::kAny ? -1 : impact.t;
    });
  });
  if (struck == nullptr) return std::nullopt;
  RayHit hit = HitOf(ray, first);
  if (wanted == WantedHit::kFirst) {
    hit.obstacle = {obstacles.state().IdOf(struck->slot)};
    hit.user = struck->placed->obstacle.user;
  }
  return hit;
}

}  // namespace flownav::internal
