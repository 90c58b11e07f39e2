#include "nav/orders/schedule.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nav/orders/goal_bounds.h"
#include "nav/orders/marches.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

struct Request {
  uint32_t squad;
  uint32_t begin;  // Its part of Tick::unplanned.
  uint32_t end;
  bool doubts;
  float waited;
  float work = 0;  // A guess, in cells of route.
  bool served = false;
};

bool HasDoubts(const Squad& squad) {
  return squad.doubts_stranded ||
         std::ranges::any_of(squad.marches, [](const std::optional<March>& march) {
           return march && march->doubt != Doubt::kNone;
         });
}

float WorkOf(const Tick& tick, const Request& request) {
  constexpr float kLeastWork = 16;
  constexpr float kWorkOfField = 512;
  const Squad& squad = tick.squads.squad(request.squad);
  if (squad.order.goal.parts().size() > kMostSearchedParts) return kWorkOfField;
  float work = kLeastWork;
  if (request.begin < request.end) {
    const Vec2 from = PlaceOfMember({tick, tick.unplanned[request.begin]});
    work += std::min(DistanceTo(BoundsOfGoal(tick, squad), from), 1.f * kMaxGridSide);
  }
  if (!request.doubts) return work;
  for (const std::optional<March>& march : squad.marches) {
    if (!march || march->doubt == Doubt::kNone) continue;
    work += kWorkOfField / 4 +
            (march->waypoints.empty() ? 0 : Length(march->end - march->waypoints.back().at));
  }
  return work + (squad.doubts_stranded ? kWorkOfField / 2 : 0);
}

// In rising order of squad. The first call of a substep also lets its time pass.
std::vector<Request> ListRequests(Tick& tick, bool first) {
  const auto squad_of = [&](uint32_t slot) { return tick.guides[slot].squad; };
  std::vector<uint32_t>& slots = tick.unplanned;
  std::ranges::sort(slots, {}, [&](uint32_t slot) { return std::pair(squad_of(slot), slot); });
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());

  std::vector<Request> requests;
  uint32_t next = 0;
  const auto look_at = [&](uint32_t index) {
    Squad& squad = tick.squads.squad(index);
    const uint32_t begin = next;
    while (next < slots.size() && squad_of(slots[next]) == index) ++next;
    bool doubts = false;
    if (first) {
      squad.respite = Positive(squad.respite - tick.step.duration);
      doubts = HasDoubts(squad);
      tick.schedule_busy |= doubts || squad.respite > 0 || begin < next;
      doubts &= squad.respite == 0;
    }
    if (begin < next || doubts) {
      requests.push_back({index, begin, next, doubts, squad.waited});
      requests.back().work = WorkOf(tick, requests.back());
    } else {
      squad.waited = 0;
    }
  };
  if (first) tick.schedule_busy = false;
  if (first) tick.squads.ForEach(look_at);
  while (next < slots.size()) look_at(squad_of(slots[next]));
  return requests;
}

// The longest wait comes last, or first if `sign` is -1. Ties go to the lower squad.
void SortByWait(std::vector<Request>& requests, float sign) {
  std::ranges::sort(requests, {},
                    [&](const Request& one) { return std::pair(sign * one.waited, one.squad); });
}

void ServeNewest(Tick& tick, std::vector<Request>& requests) {
  SortByWait(requests, 1);
  for (Request& request : requests) {
    if (tick.search_budget <= 0) return;
    request.served = request.begin < request.end;
    if (request.served) tick.search_budget -= request.work;
  }
}

void ServeOldest(Tick& tick, std::vector<Request>& requests) {
  SortByWait(requests, -1);
  // A flood starts gently, since its first searches also build most of the graph.
  float backlog = 0;
  float needed = 0;
  for (const Request& request : requests) {
    if (request.served || request.waited == 0) continue;
    backlog += request.work;
    const float substeps = std::floor((kLongestWait - request.waited) / tick.step.duration);
    needed = std::max(needed, backlog / std::max(1.f, substeps));
  }
  float budget = std::max(needed, tick.search_budget / 2);
  for (Request& request : requests) {
    if (request.served) continue;
    request.served = budget > 0;
    budget -= request.work;
    if (!request.served) tick.squads.squad(request.squad).waited += tick.step.duration;
  }
}

}  // namespace

std::vector<Turn> ChooseTurns(Tick& tick) {
  const bool first = std::exchange(tick.scheduled_in, tick.substeps) != tick.substeps;
  if (first) tick.search_budget = kSearchBudget;
  std::vector<Request> requests = ListRequests(tick, first);
  ServeNewest(tick, requests);
  if (first) ServeOldest(tick, requests);

  std::vector<Turn> turns;
  for (const Request& request : requests) {
    if (!request.served) continue;
    Squad& squad = tick.squads.squad(request.squad);
    squad.waited = 0;
    if (request.doubts) squad.respite = kRespite;
    turns.push_back({request.squad,
                     {tick.unplanned.begin() + request.begin, tick.unplanned.begin() + request.end},
                     request.doubts});
  }
  std::ranges::sort(turns, {}, &Turn::squad);
  tick.unplanned.clear();
  return turns;
}

}  // namespace flownav::internal
