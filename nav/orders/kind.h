// What differs between kinds of order: where to aim, when an agent has arrived, and when it sets
// off again. Each kind is one file.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/orders/tick.h"

namespace flownav::internal {

// One agent that has a task, and all that is known of it.
struct Member {
  const Tick& tick;
  uint32_t slot;

  const Agent& agent() const { return tick.roster.agent(slot); }
  const Build& build() const { return tick.roster.build(slot); }
  const Footing& footing() const { return tick.roster.footing(slot); }
  const Guide& guide() const { return tick.guides[slot]; }
  const Duty& duty() const { return tick.squads.duty(slot); }
  const Squad& squad() const { return tick.squads.squad(duty().task.squad); }
  const Crew& crew() const { return tick.squads.crew(duty().task.squad); }
  const Kind& kind() const { return *crew().kind; }
  // Whether it will go on from the end of its way without stopping.
  bool queued() const {
    return !duty().queue.empty() && !(squad().order.how.breach && guide().cut_off());
  }

  // These take world units, and give cells.
  float InCells(float length) const { return length / tick.roster.grid().cell_size; }
  Vec2 OffsetTo(Vec2d point) const;
  // From the centre of its node.
  Vec2 FromNodeTo(Vec2d point) const;
};

// Asks for the records of a member that a plain stride does not read.
HWY_INLINE void Prefetch(Member member) {
  PrefetchMemory(member.duty());
  PrefetchBytes(&member.agent(), 2 * kCacheLine);
  PrefetchRecord(member.guide());
}

// What a mover found in its last stride.
struct Signs {
  float miss = kInfinity;  // How far from the end that it aimed for it would come to rest.
  bool jostled = false;    // Someone is near, so it may never hit the very spot.
  bool slowed = false;     // It makes far less headway than it could.
  bool content = false;    // It has made no headway for a while, and makes do.
  bool barred = false;     // And the ground, not just a neighbour, is in its way.
  bool hemmed = false;     // Someone near stands firm.
  // It touches someone at rest: anyone, a mate that has arrived, or a mate that is stranded.
  bool touches_rest = false;
  bool touches_arrived = false;
  bool touches_stranded = false;
};

class Kind {
 public:
  // Where the squad's fields lead.
  virtual Goal Destination(const Squad& squad) const { return squad.order.goal; }
  // Whether what the squad was sent to is gone.
  virtual bool IsLost(const Tick& tick, const Squad& squad) const;
  // A way of its own to take from the member's node, instead of the field's.
  virtual std::optional<Way> Shortcut(Member /*member*/, const Way& /*by_field*/) const {
    return std::nullopt;
  }
  // Changes the aim that its way gave. It is called only if it `Refines` for this member.
  virtual bool Refines(Member /*member*/) const { return false; }
  virtual void Refine(Member /*member*/, Aim& /*aim*/) const {}

  // kGoesOn, kArrived, kStranded, kPresses or kMissed.
  virtual Verdict Judge(Member member, const Aim& aim, const Signs& signs) const = 0;
  // The blob that a member starts to fill by arriving.
  virtual std::optional<Blob> BlobFor(Member /*member*/) const { return std::nullopt; }
  // Changes the intent of a member that has arrived.
  virtual void Rest(Member /*member*/, Intent& /*intent*/) const {}
  // Whether that has it move now, so that it must be woken.
  virtual bool MustStir(Member /*member*/) const { return false; }
  // Whether that reads its guide, while its blob is filling.
  virtual bool RestsByWay() const { return false; }

  // Whether those who have arrived set off again by themselves. They do when HasLeft.
  virtual bool KeepsWatch() const { return false; }
  virtual bool HasLeft(Member /*member*/, const Arrived& /*arrived*/) const { return false; }
  // For a member that has arrived and is given its order again, and has this aim where it stands.
  // It is not asked of an order with a range.
  virtual bool CouldGetNearer(Member member, const Aim& aim) const;

 protected:
  ~Kind() = default;
};

const Kind& KindOf(const AgentOrder& order);

const Kind& Gathering();       // gather.cc
const Kind& KeepingShape();    // keep_shape.cc
const Kind& GettingInRange();  // get_in_range.cc
const Kind& Following();       // follow.cc
const Kind& Pursuing();        // pursue.cc

}  // namespace flownav::internal
