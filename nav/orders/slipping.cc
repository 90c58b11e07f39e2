#include "nav/orders/slipping.h"

#include <optional>
#include <utility>

#include "nav/orders/aims.h"
#include "nav/orders/reach.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

// Whether the cell, or an open one that touches it, has no more than `width` cells between the
// walls of its row or of its column.
bool IsByNarrowWay(const Grid& grid, Cell at, int width) {
  const auto open_beyond = [&](Cell from, Cell step) {
    int count = 0;
    for (Cell next = from + step; count < width && !grid.IsBlocked(next); next = next + step)
      ++count;
    return count;
  };
  bool narrow = false;
  ForEachCell(Grown(RectOf(at), 1), [&](Cell cell) {
    if (narrow || grid.IsBlocked(cell)) return;
    narrow = open_beyond(cell, {-1, 0}) + open_beyond(cell, {1, 0}) < width ||
             open_beyond(cell, {0, -1}) + open_beyond(cell, {0, 1}) < width;
  });
  return narrow;
}

// A wider way mostly clears by itself, and without overlaps.
bool IsJammed(Member member) {
  if (member.footing().walls == 0) return false;
  return member.duty().travelling()->stalled > kLongestJam ||
         IsByNarrowWay(member.tick.roster.CellsOf(member.slot), member.footing().at.cell(),
                       static_cast<int>(kNarrow * member.build().radius));
}

// The way that agent `slot` would go if it stood at `position`.
Vec2 DirectionAt(Tick& tick, uint32_t slot, Vec2 position) {
  const Guide& guide = tick.guides[slot];
  const std::optional<Cell> node = guide.by_field ? guide.ground->NodeAt(position) : std::nullopt;
  if (!node) return guide.way.direction;
  const NodeAnswer answer =
      tick.cache.With(guide.route->cached(), [&](Field& field) { return field.Ask(*node); });
  return answer.state == SampleState::kMoving ? answer.heading.Direction() : Vec2{};
}

// Round a bend, even those in one file face different ways, so both are asked the way from one
// place. In the corner itself, opposite ways differ by only a right angle.
bool AreOpposed(Tick& tick, uint32_t a, uint32_t b) {
  const auto agreement = [&](uint32_t place) {
    const Vec2 position = tick.roster.agent(place).options.position;
    return Dot(DirectionAt(tick, a, position), DirectionAt(tick, b, position));
  };
  return agreement(a) + agreement(b) < 2 * kSameWay;
}

uint32_t PartyOfMover(Member member) {
  return PartyOf(member.duty().task.squad, member.guide().cut_off());
}

// The nearest mover of another party that comes against it.
std::optional<uint32_t> NearestOpponent(Tick& tick, Member member) {
  const Disc own = tick.roster.discs()[member.slot];
  const Vec2 reach = Vec2{2, 2} * own.radius;
  std::optional<std::pair<float, uint32_t>> nearest;
  tick.roster.ForEachNear(own.center - reach, own.center + reach, [&](uint32_t slot) {
    const Member other{tick, slot};
    const Disc disc = tick.roster.discs()[slot];
    const std::pair<float, uint32_t> gap{Length(disc.center - own.center) - disc.radius, slot};
    if (gap.first > 2 * own.radius || (nearest && gap >= *nearest) || !other.duty().travelling())
      return;
    if (PartyOfMover(other) == PartyOfMover(member) || TargetOf(tick, member.squad()) == slot ||
        TargetOf(tick, other.squad()) == member.slot) {
      return;
    }
    if (AreOpposed(tick, member.slot, slot)) nearest = gap;
  });
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace

void NoteJams(Tick& tick) {
  for (const uint32_t slot : tick.slipping) tick.guides[slot].slips_past = kNoParty;
  tick.slipping.clear();
  tick.squads.stuck().ForEach([&](uint32_t slot) {
    const Member member{tick, slot};
    const std::optional<uint32_t> opponent =
        IsJammed(member) ? NearestOpponent(tick, member) : std::nullopt;
    if (!opponent) return;
    tick.guides[slot].slips_past = PartyOfMover({tick, *opponent});
    tick.slipping.push_back(slot);
  });
  tick.step.any_slipping = !tick.slipping.empty();
}

}  // namespace flownav::internal
