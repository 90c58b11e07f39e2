#include "nav/orders/slipping.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "nav/orders/aims.h"
#include "nav/orders/blob.h"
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
  return member.duty().travelling()->stalled > kLongestJam ||
         IsByNarrowWay(member.tick.roster.CellsOf(member.slot), member.footing().at.cell(),
                       static_cast<int>(kNarrow * member.build().radius));
}

// The way that agent `slot` would go if it stood at `position`.
Vec2 DirectionAt(Tick& tick, uint32_t slot, Vec2 position) {
  const Guide& guide = tick.guides[slot];
  const std::optional<Cell> node = guide.by_field && guide.route && guide.node != kNoNode
                                       ? guide.ground->NodeAt(position)
                                       : std::nullopt;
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

// A stuck member is outside the ground that its blob may cover, so there is room beyond its mates.
// That does not follow for a wide goal, whose room may all be on its far side. Its mates may have
// gone ahead to the last of its queued orders.
uint32_t SquadThatMayPlug(Member member) {
  const Duty& duty = member.duty();
  const uint32_t squad = member.queued() ? duty.queue.back().squad : duty.task.squad;
  const Crew& crew = member.tick.squads.crew(squad);
  const bool may = crew.arrived.count() > 0 && !crew.kind->KeepsWatch() &&
                   !member.guide().cut_off() &&
                   (member.queued() || !HasGroundForAll(member, ExpectedArea(crew, crew.arrived)));
  return may ? squad : kNoSquad;
}

// Those within a width of a member, nearest first.
absl::InlinedVector<std::pair<float, uint32_t>, 16> NeighboursOf(Member member) {
  const Roster& roster = member.tick.roster;
  const Disc own = roster.discs()[member.slot];
  const Vec2 reach = Vec2{2, 2} * own.radius;
  absl::InlinedVector<std::pair<float, uint32_t>, 16> found;
  roster.ForEachNear(own.center - reach, own.center + reach, [&](uint32_t slot) {
    const Disc disc = roster.discs()[slot];
    const float gap = Length(disc.center - own.center) - disc.radius;
    if (slot != member.slot && gap <= 2 * own.radius) found.emplace_back(gap, slot);
  });
  std::ranges::sort(found);
  return found;
}

bool IsOpponent(Tick& tick, Member member, Member other) {
  return other.duty().travelling() && PartyOfMover(other) != PartyOfMover(member) &&
         TargetOf(tick, member.squad()) != other.slot &&
         TargetOf(tick, other.squad()) != member.slot && AreOpposed(tick, member.slot, other.slot);
}

bool LiesAlong(Vec2 way, Member member, Member other) {
  return Dot(way, Unit(other.footing().at - member.footing().at)) > kSameWay;
}

bool WalksInto(Member member, Member other) {
  return !member.footing().trapped() && LiesAlong(AimOf(member).want, member, other);
}

// Two who come at one door from either side can wedge each other in it for good.
bool IsWedgedBy(Member member, Member other) {
  return member.duty().travelling()->stalled > kWaitsAfter && other.duty().travelling() &&
         member.guide().target == kNoSlot && other.guide().target == kNoSlot &&
         WalksInto(member, other) && WalksInto(other, member);
}

// Whom a stuck member may pass through, as in Intent::slips_past.
uint32_t PartyInTheWay(Tick& tick, Member member) {
  const bool by_wall = member.footing().walls != 0;
  const uint32_t plug = SquadThatMayPlug(member);
  if ((!by_wall && plug == kNoSquad) || !IsJammed(member)) return kNoParty;
  const auto neighbours = NeighboursOf(member);
  const auto plugs = [&](Member other) {
    return other.duty().arrived() && other.duty().task.squad == plug;
  };
  // With anyone else ahead it is only queueing, and the whole queue would slip into a heap.
  const auto queues = [&](uint32_t beside) {
    return std::ranges::any_of(neighbours, [&](const auto& neighbour) {
      const Member other{tick, neighbour.second};
      return other.slot != beside && !plugs(other) &&
             LiesAlong(member.guide().way.direction, member, other);
    });
  };
  uint32_t party = kNoParty;
  for (const auto& [gap, slot] : neighbours) {
    const Member other{tick, slot};
    if (by_wall &&
        (IsOpponent(tick, member, other) || (IsWedgedBy(member, other) && !queues(slot))))
      return PartyOfMover(other);
    if (plugs(other)) party = PartyOf(plug, false) | kAtRest;
  }
  return party;
}

}  // namespace

void NoteJams(Tick& tick) {
  for (const uint32_t slot : tick.slipping) tick.guides[slot].slips_past = kNoParty;
  tick.slipping.clear();
  tick.squads.stuck().ForEach([&](uint32_t slot) {
    tick.guides[slot].slips_past = PartyInTheWay(tick, {tick, slot});
    if (tick.guides[slot].slips_past != kNoParty) tick.slipping.push_back(slot);
  });
  tick.step.any_slipping = !tick.slipping.empty();
}

}  // namespace flownav::internal
