#include "nav/orders/rides.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "nav/crowd/free_spots.h"
#include "nav/orders/marches.h"

namespace flownav::internal {
namespace {

double ShareOfRide(const Ride& ride, double paid) {
  return paid == 0 ? 0 : paid < ride.cost ? paid / ride.cost : 1;
}

std::optional<Vec2> LandingFor(Tick& tick, uint32_t slot, Vec2 exit) {
  const AgentOptions& options = tick.roster.agent(slot).options;
  const std::vector<Vec2> spots =
      FindFreeSpots(tick.roster, tick.cache, exit, options.radius, 1, options.profile);
  return spots.empty() ? std::nullopt : std::optional(spots.front());
}

void ReportRide(Tick& tick, AgentEventType type, uint32_t slot, LinkId link) {
  Report(tick, type, slot);
  tick.events.back().link = link;
}

// It waits, as at a door, while all the ground beyond is full.
bool GetOn(Tick& tick, uint32_t slot) {
  const Guide& guide = tick.guides[slot];
  const Arc& arc = *guide.way.arc;
  if (!LandingFor(tick, slot, arc.to)) return false;
  tick.rides[slot] = {.link = arc.link,
                      .exit = arc.to,
                      .cost = tick.cache.links().Find(arc.link)->cost,
                      .tick = tick.roster.state().tick,
                      .march = guide.march,
                      .rest = Positive(guide.way.cost - arc.cost / kDistancePerCell)};
  AgentOptions options = tick.roster.agent(slot).options;
  options.active = false;
  if (arc.to != arc.from) options.heading = Narrow((Widen(arc.to) - Widen(arc.from)).Unit());
  ReportRide(tick, AgentEventType::kLinkEntered, slot, arc.link);
  tick.squads.Enter(slot, Travelling{});
  tick.squads.Refit(slot, [&] { tick.roster.Update(slot, options); });
  tick.roster.KeepSighted(slot);
  return true;
}

// Its march may have ended meanwhile, and another may have taken its number. Any will do that makes
// for a place beyond the exit, and then it needs no search of its own.
void RejoinMarch(Tick& tick, uint32_t slot, const Ride& ride) {
  const Member member{tick, slot};
  if (!member.duty().travelling() || ride.march >= member.squad().marches.size()) return;
  const std::optional<March>& march = member.squad().marches[ride.march];
  if (march && march->IsFor(member.agent().options.profile, member.build().size.cells) &&
      march->nearest == kNoNode && RestOf(*march) <= ride.rest) {
    tick.squads.SetMarch(slot, ride.march);
  }
}

// If the ground there has filled up, it squeezes in at the exit itself.
void GetOff(Tick& tick, uint32_t slot, const Ride& ride) {
  AgentOptions options = tick.roster.agent(slot).options;
  options.active = true;
  options.position = LandingFor(tick, slot, ride.exit).value_or(ride.exit);
  tick.squads.Refit(slot, [&] { tick.roster.Update(slot, options); });
  RejoinMarch(tick, slot, ride);
  ReportRide(tick, AgentEventType::kLinkLeft, slot, ride.link);
}

// The guides of those who are still travelling under the same order are of this substep.
void ListThoseAtEntries(Tick& tick) {
  tick.suspects.clear();
  if (tick.cache.links().empty()) return;
  tick.roster.awake().ForEach([&](uint32_t slot) {
    const Guide& guide = tick.guides[slot];
    const Duty& duty = tick.squads.duty(slot);
    if (guide.way.arc != nullptr && guide.travelling && guide.has_way &&
        duty.task.squad == guide.squad && duty.march() == guide.march && guide.march != kNoMarch) {
      tick.suspects.push_back(slot);
    }
  });
}

}  // namespace

void RunRides(Tick& tick, float seconds, bool starts_tick) {
  ListThoseAtEntries(tick);
  bool any = false;
  for (auto next = tick.rides.begin(); next != tick.rides.end();) {
    auto& [slot, ride] = *next;
    if (starts_tick) ride.paid_before = ride.paid;
    ride.paid += double{tick.roster.agent(slot).options.speed} * seconds;
    // A time that is a whole number of ticks must not take one more for the sake of rounding.
    const bool there = ride.paid >= ride.cost * (1 - 1e-6);
    // The game hears of it only after the tick, and must still be able to hold it then.
    if (!there || ride.held || ride.tick == tick.roster.state().tick) {
      ++next;
      continue;
    }
    GetOff(tick, slot, ride);
    next = tick.rides.erase(next);
    any = true;
  }
  for (const uint32_t slot : tick.suspects) any |= GetOn(tick, slot);
  if (any && tick.roster.observer() != nullptr) tick.roster.observer()->OnAgentsCarried();
}

Vec2 PositionOfRider(const Agent& agent, const Ride& ride, float blend) {
  const double before = ShareOfRide(ride, ride.paid_before);
  const double share = before + (ShareOfRide(ride, ride.paid) - before) * blend;
  const Vec2d entry = Widen(agent.options.position);
  return share >= 1 ? ride.exit : Narrow(entry + (Widen(ride.exit) - entry) * share);
}

Vec2 VelocityOfRider(const Agent& agent, const Ride& ride) {
  // One that is there within a substep has jumped, and has no speed worth showing.
  const double seconds = double{ride.cost} / agent.options.speed;
  if (ride.paid >= ride.cost || seconds < kLongestSubstep) return {};
  return Narrow((Widen(ride.exit) - Widen(agent.options.position)) * (1 / seconds));
}

LinkCrossing CrossingOf(const Ride& ride) {
  return {ride.link, ride.exit, static_cast<float>(ShareOfRide(ride, ride.paid)), ride.held};
}

AgentOptions ShownOptions(const Tick& tick, uint32_t slot) {
  const Agent& agent = tick.roster.agent(slot);
  AgentOptions options = agent.options;
  if (const auto ride = tick.rides.find(slot); ride != tick.rides.end()) {
    options.position = PositionOfRider(agent, ride->second);
    options.active = true;
  }
  return options;
}

AgentOptions StoredOptions(Tick& tick, uint32_t slot, AgentOptions options) {
  const auto ride = tick.rides.find(slot);
  if (ride == tick.rides.end()) return options;
  const Agent& agent = tick.roster.agent(slot);
  const bool stays = options.position == PositionOfRider(agent, ride->second);
  if (!stays || !options.active) {
    tick.rides.erase(ride);
    tick.review_due = true;
  }
  if (!stays) return options;
  options.position = agent.options.position;
  options.active = false;
  return options;
}

}  // namespace flownav::internal
