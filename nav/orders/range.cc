#include "nav/orders/range.h"

#include <algorithm>

#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

float BrakingDistance(const Build& build, Vec2 velocity) {
  return build.acceleration > 0 ? Dot(velocity, velocity) / (2 * build.acceleration) : 0;
}

// A vehicle that only passes through its range would have to set off again.
bool WouldStopInRange(Member member, Vec2 drift) {
  const Build& build = member.build();
  if (build.acceleration == 0 || member.queued()) return true;
  const Gap gap = GapOf(member);
  const Vec2 drive = member.agent().drive - drift;
  const Vec2 braking = Unit(drive) * BrakingDistance(build, drive);
  const Vec2 to_goal = gap.direction * Positive(gap.distance + build.radius);
  return Length(to_goal - braking) <= std::max(RangeOf(member) + build.radius, Length(to_goal)) &&
         HasLineWithin(member, RangeOf(member) + Length(braking), braking);
}

// Whether it can get in range on the node that it was guided from. It may since have left that.
bool IsOnPost(Member member) {
  const Build& build = member.build();
  const float lean = static_cast<float>(build.size.cells) / 2 - build.radius;
  const Cell now = CellOf(member.footing().node);
  const Cell then = member.guide().node != kNoNode ? CellOf(member.guide().node) : now;
  return IsInRange(member, ToVec(then) - ToVec(now) - member.footing().local,
                   lean - build.radius / 50);
}

// The field ends on this node, so the member goes on to the spot from which it is in range.
void LeanTowardGoal(Member member, Gap gap, bool has_line, Aim& aim) {
  if (!has_line && HasLineWithin(member, RangeOf(member) + 1, member.footing().local * -1)) {
    aim.want = Unit(member.footing().local * -1);
    aim.room = aim.runway = Length(member.footing().local);
    return;
  }
  aim.want = gap.direction;
  aim.room = aim.runway = kInfinity;
  if (member.footing().walls == 0) return;
  // Its way is along a wall that it leans on, and those who stand there are in that way.
  const Footing& footing = member.footing();
  const float margin = member.build().margin;
  const Vec2 slid =
      ClearOfWalls(footing.local + aim.want * (margin / 4), footing.walls, margin) - footing.local;
  const float share = Length(slid) / (margin / 4);
  if (share < 0.01f) return;
  aim.want = Unit(slid);
  // Any farther would take it past the nearest spot.
  aim.room = aim.runway = share * Positive(gap.distance + member.build().radius);
}

// Whether it is in the throng round its mates who are in range.
bool IsInThrong(Member member, const Aim& aim, float to_range) {
  const Crew& crew = member.crew();
  if (crew.arrived.count() == 0) return false;
  double area = 0;
  for (const auto& [size, members] : crew.sizes) area += members.area();
  const float depth = 2 * BlobRadius(area);
  return std::max(to_range, aim.cost / member.guide().way.weight) < depth;
}

// Whether body `place` overlaps someone by over `share`, of whom `counts(contact, offset)`.
template <class Counts>
bool IsPressed(const Step& step, uint32_t place, float share, Counts counts) {
  bool pressed = false;
  step.ForEachContact(place, [&](Contact contact) {
    const Vec2 offset = step.at[contact.place] - step.at[place];
    pressed |= Length(offset) < (1 - share) * contact.reach && counts(contact, offset);
  });
  return pressed;
}

bool MayMove(const Tick& tick, uint32_t slot, uint32_t place) {
  const Step& step = tick.step;
  const Agent& agent = tick.roster.agent(slot);
  const Stride& stride = step.strides[place];
  const Build& build = tick.roster.build(slot);
  // It gets out of a new wall, even if that takes it out of range.
  if (IsGrazed(tick.roster.footing(slot), build.margin, build.radius)) return true;
  // With nobody to run into, a vehicle cannot stop dead.
  if (build.acceleration > 0 && step.ContactsOf(place) == 0 &&
      Length(agent.drive) > build.acceleration * stride.seconds)
    return true;
  // One that makes way squeezes nobody out.
  const auto is_ahead = [&](Contact, Vec2 offset) { return Dot(offset, stride.move) >= 0; };
  if (agent.claim)
    return tick.WouldKeep(slot, stride.move) && !IsPressed(step, place, kSqueezed, is_ahead);
  // A heap comes apart, even if some then lose their range. A mover gets out of it by itself.
  const auto pushes = [](Contact contact, Vec2) { return contact.share > 0; };
  return tick.WouldKeep(slot, stride.move) || IsPressed(step, place, kPress, pushes);
}

}  // namespace

std::optional<Reach> ReachOf(const Squad& squad, uint8_t profile) {
  const OrderOptions& how = squad.order.how;
  if (!how.range) return std::nullopt;
  return Reach{Narrow(double{*how.range} + squad.seen_radius), how.needs_line, profile};
}

void AimIntoRange(Member member, Gap gap, Vec2 drift, Aim& aim) {
  const Build& build = member.build();
  const Guide& guide = member.guide();
  const float to_range = WayIntoRange(member, gap);
  const float sight = 2 + 2 * BrakingDistance(build, member.agent().drive);
  const bool has_line = to_range < sight && HasLineWithin(member, RangeOf(member) + sight);
  if (!guide.cut_off()) {
    // This keeps the cost falling across the edge of the goal's nodes.
    const bool direct =
        aim.in_goal || (guide.way.straight && guide.way.exact && guide.way.beyond == 0);
    aim.cost = direct ? to_range * guide.way.weight
                      : aim.cost + std::min(to_range, 2.f) * guide.way.weight;
    if (aim.in_goal) LeanTowardGoal(member, gap, has_line, aim);
  }
  if (const float closing = Dot(aim.want, gap.direction);
      has_line && closing > 0.1f && !member.agent().detour) {
    const float way =
        to_range / closing +
        (drift != Vec2{} ? Length(drift) * member.tick.step.duration + build.radius / 4 : 0);
    aim.room = std::min(aim.room, way);
    // A vehicle plans to stop a little past the edge of its range, or it would creep up to that.
    aim.runway = std::min(aim.runway, way + BrakingDistance(build, drift) + build.radius / 8);
  }
  aim.near |= to_range < 1;
  aim.in_throng = IsInThrong(member, aim, to_range);
  // When none has got in or left for a while, there is no more room to be had.
  aim.plugged = (aim.plugged || aim.in_throng) && member.squad().blob.filling == 0;
}

float HeldUpInThrong(Member member, float held_up) {
  // If one that has lost its place took another's, a full ring would never come to rest.
  if (member.duty().travelling()->ousted && member.squad().blob.filling == 0) return 0;
  // Only its front asks, but for an arch at a door.
  if (!member.agent().detour) return member.footing().walls != 0 ? held_up : 0;
  // With room for a second rank, the first moves up at once. A single ring closes up only for one
  // that has looked for a gap in vain, unless it is round an agent, where gaps come and go.
  const float stalled = member.duty().travelling()->stalled;
  const bool at_once =
      RangeOf(member) > 2 * member.build().radius || member.guide().target != kNoSlot;
  return at_once || stalled > kAsksFor ? std::max(held_up, std::min(stalled, kUrgentAfter)) : 0;
}

Verdict JudgeRange(Member member, const Aim& aim, const Signs& signs, Vec2 drift) {
  if (IsInRange(member))
    return WouldStopInRange(member, drift) ? Verdict::kArrived : Verdict::kGoesOn;
  // Walls may keep it out of range even on the goal's own nodes, and there may be no line from any.
  const auto walled_off = [&] {
    if (IsOnPost(member)) return false;
    const float speed = member.build().speed / member.footing().cost;
    const bool halted = !signs.jostled && Dot(member.agent().velocity, aim.want) < speed / 16;
    return !signs.hemmed && signs.content &&
           (signs.barred || halted || GapOf(member).distance <= 0.1f * member.build().radius);
  };
  const bool at_end = member.guide().cut_off()
                          ? HasReached(member, signs) || (aim.in_goal && signs.content)
                          : aim.in_goal && walled_off();
  const bool behind_mates =
      signs.touches_stranded && FitsInBlob(member, aim, signs, member.crew().stranded);
  return at_end || behind_mates ? Verdict::kStranded : Verdict::kGoesOn;
}

bool Tick::WouldKeep(uint32_t slot, Vec2 move) const {
  // It looks a little farther, so that rounding cannot leave it just outside.
  const Member member{*this, slot};
  return IsInRange(member, move) &&
         IsInRange(member, move + Unit(move) * (member.build().radius / 100));
}

void KeepPosts(Tick& tick) {
  Step& step = tick.step;
  tick.posted.Drain([&](uint32_t index) {
    const uint32_t place = step.bins.places()[index];
    if (step.strides[place].move == Vec2{} || MayMove(tick, step.slots[index], place)) return;
    step.strides[place].move = step.courses[place].drive = {};
  });
}

}  // namespace flownav::internal
