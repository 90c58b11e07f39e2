#include "profiles/footprints/sight.h"

#include <algorithm>

namespace flownav::internal {

namespace {

// A ray reads an obstacle as far as its groups, and the first few points of its outline.
HWY_INLINE void PrefetchShape(const ObstacleSet::Entry& entry) {
  const auto* begin = reinterpret_cast<const char*>(entry.placed);
  const auto* end = reinterpret_cast<const char*>(&entry.placed->obstacle.groups + 1);
  PrefetchBytes(begin, end - begin);
  if (entry.points != nullptr) PrefetchBytes(entry.points, 8 * sizeof(Vec2));
}

}  // namespace

RayHit HitOf(const Ray& ray, Impact impact) {
  const Segment line = Segment::Joining(Widen(ray.from), Widen(ray.to));
  const Vec2d normal = impact.normal.Unit();
  return {.point = Narrow(line.At(impact.t)),
          .normal = Narrow(impact.t > 0 && normal != Vec2d{} ? normal : line.way.Unit() * -1),
          .distance = Narrow(impact.t * line.way.Length())};
}

std::optional<RayHit> CastSightOrShot(const ObstacleSet& obstacles, const Ray& ray,
                                      WantedHit wanted) {
  const Segment line = Segment::Joining(Widen(ray.from), Widen(ray.to));

  const Grid* cells = obstacles.profiles().Find(ray.mover.profile);
  // Where there has never been an opaque cell, reading the chunks would only miss the cache.
  const bool has_walls = cells != nullptr && cells->sight_revision() > 0;
  Impact first = has_walls ? ImpactOnCells(*cells, line, wanted) : Impact{};
  if (first.t != kEndless && wanted == WantedHit::kAny) return RayHit{};

  const ObstacleSet::Entry* struck = nullptr;
  double limit = std::min(first.t, 1.0);
  const auto prefetch = [&](const ObstacleSet::Entry& entry) {
    const bool blocks =
        ray.purpose == LinePurpose::kSight ? entry.blocks_sight : entry.blocks_bullets;
    if (!blocks || MakeId(entry.slot, entry.generation) == ray.ignore.value) return false;
    PrefetchShape(entry);
    return true;
  };
  obstacles.index().ForEachAlong(line, limit, prefetch, [&](const ObstacleSet::Entry& entry) {
    if (!Interact(ray.groups, entry.placed->obstacle.groups)) return;
    ForEachPiece(entry.placed->obstacle.shape, entry.placed->frame, [&](const Piece& piece) {
      const Impact impact = FirstImpact(piece, line);
      // Ties go to an obstacle before a cell, and to the lower slot, as the index keeps no order.
      const bool ties = impact.t == first.t && (struck == nullptr || entry.slot < struck->slot);
      if (impact.t == kEndless || (!(impact.t < first.t) && !ties)) return;
      first = impact;
      struck = &entry;
      limit = wanted == WantedHit::kAny ? -1 : impact.t;
    });
  });
  if (first.t == kEndless) return std::nullopt;
  RayHit hit = HitOf(ray, first);
  if (struck != nullptr && wanted == WantedHit::kFirst) {
    hit.obstacle = {MakeId(struck->slot, struck->generation)};
    hit.user = struck->placed->obstacle.user;
  }
  return hit;
}

}  // namespace flownav::internal
