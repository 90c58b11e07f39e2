// One tick of the agents, and the context that its phases share.
//
//   review     Ends lost orders, and sets off those at rest who must go on.       review.cc
//   routes     Finds the way on from each agent's node. All searching and         guides.cc
//              solving is here.
//   aims       Turns that way, or a place of rest, into an intent.                aims.cc
//   crowd      Steers, parts overlaps and moves.                                  nav/crowd/step.h
//   progress   Makes the moves real, and notes who is getting on.                 progress.cc
//   arrival    Decides who is there or is stuck, and reports events.              arrival.cc
//
// The last five run once for each round of a substep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "nav/crowd/step.h"
#include "nav/fields/field_cache.h"
#include "nav/orders/edit_notes.h"
#include "nav/orders/phase_clock.h"
#include "nav/orders/ride_state.h"
#include "nav/orders/squads.h"
#include "nav/routes/price_sheet.h"
#include "nav/routes/way.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// What is known of one agent's way. It follows from the state, and only saves asking again.
// All that a plain stride reads is in its first cache line.
struct alignas(64) Guide {
  static constexpr Spot kNoSpot = {-1, -1};

  // These five and `march` follow from its duty, which the tick then need not read.
  uint32_t squad = kNoSquad;
  uint32_t target = kNoSlot;
  uint8_t file = 0;  // The low bits of `march`.
  bool travelling = false;
  bool refines = false;  // Its kind of order may have something to add to its aim.

  bool by_field = false;       // It follows its march, and takes no short cut of its own.
  uint32_t nearest = kNoNode;  // The node that it makes for, if its goal is out of reach.
  Way way = {};

  Ground* ground = nullptr;
  uint32_t march = kNoMarch;
  bool has_way = false;  // It has room, and a route or its target in view.
  bool in_view = false;  // Its target is, from the nodes in `chase`.
  bool open_around = false;
  bool on_plain = false;    // Nothing lies between the tile `plain_from` and the end of its leg.
  uint32_t node = kNoNode;  // That `way` is for, if it came from the field.
  uint32_t plain_from = kNoNode;
  std::shared_ptr<Route> route = {};  // Null until it has needed the field of its leg.
  PricedField* priced = nullptr;      // Likewise, if its march has prices.
  uint64_t version = 0;               // Of the route's field,
  uint64_t priced_version = 0;        // and of the priced one.
  uint64_t chase =
      ~uint64_t{0};  // Whether its target stood, and both their nodes, when it last looked.
  Spot trapped_at = kNoSpot;  // Where `way` is the way out of a wall from.

  bool cut_off() const { return nearest != kNoNode; }
};
static_assert(offsetof(Guide, way) + offsetof(Way, posts) <= kCacheLine);

// Where an agent would go if it were alone.
struct Aim {
  Vec2 want = {};    // A unit vector, or zero.
  Vec2 to_end = {};  // Of its journey, if `room` is finite.
  float cost = 0;    // What is left of its route.
  float toll = 0;    // What traffic adds to that.
  float room = kInfinity;
  float runway = kInfinity;
  bool in_goal = false;  // It stands on a goal node, of its order or of the nearest place.
  bool near = false;     // It may get there in this stride.
  bool plugged = false;
  bool in_ranks = false;   // It steers by its slot in a formation.
  bool in_throng = false;  // It waits for room among its mates who are in range.
  bool runs = false;       // It steers by a target that is on the move.
  float effort = 1;        // The share of its speed that it means to use.
};

// What its squad asks of a member, if that keeps together.
struct Pace {
  uint64_t substep = 0;  // It holds only in this one, and for this squad.
  uint32_t squad = kNoSquad;
  float speed = kInfinity;
  Vec2 want = {};  // Zero if it follows its own way.
  float rank = 0;  // Otherwise it goes by its slot, so that it can get through the ranks to that.
};

// What came of looking for an agent's way.
enum class Lesson : uint8_t {
  kGuided,
  kUnsolved,      // That takes a field, or solving, which could not be had on this thread.
  kUnplanned,     // It has no march.
  kLost,          // It is cut off from its waypoint, or too far from it.
  kNearWaypoint,  // It is guided, and the waypoint must move on.
  kSeesTarget,    // It is guided, and its march would now only lead it astray.
};

enum class Verdict : uint8_t {
  kGoesOn,
  kArrived,
  kStranded,
  kPresses,  // It is held up by mates at rest, short of the ground that they may cover.
  kMissed,   // It has come to where its target was, and still cannot see it.
  kJoins,    // It has met mates at rest, though its march is still making for a waypoint.
  kStuck,
  kFreed,  // It was stuck, and is getting on again.
};

// One march while it is priced, and the working memory for that.
struct PriceJob {
  uint32_t squad = 0;
  uint32_t march = 0;
  std::vector<uint32_t> travelling;  // Its members who are, in rising order,
  std::vector<uint32_t> members;     // and those of them who mind its prices.
  uint32_t front = kNoSlot;          // The one of those who is nearest to the goal.
  Prices prices;                     // These two are the new ones for the march.
  bool plugged = false;

  PriceSheet sheet;
  std::vector<uint32_t> patches;  // Keys of those that are looked at, in that order
  std::vector<uint32_t> by_key;   // and in rising order.
  std::vector<Signpost> trail;
  std::vector<Vec2> opposers;
  std::vector<uint32_t> in_patch;  // Slots.
};

struct Traffic {
  // By squad and march. They outlast a rollback, after which most have the same prices.
  // A march has one for each gauge among its members.
  std::vector<std::vector<std::vector<std::unique_ptr<PricedField>>>> fields;
  std::vector<PriceJob> jobs = std::vector<PriceJob>(1);
  std::vector<CachedField*> job_fields;  // Of those that are waiting to run.
  SlotSet sorter;
  std::vector<uint32_t> crew;  // Of the squad whose marches are being listed.
};

struct Tick final : Posts {
  Tick(Profiles& profiles, const ObstacleSet& footprints, FieldCache& fields, Executor& executor)
      : obstacles(footprints),
        cache(fields),
        atlas(fields),
        roster(profiles),
        squads(roster),
        edit_noter(profiles, squads),
        step(roster, executor, *this) {}

  bool WouldKeep(uint32_t slot, Vec2 move) const override;

  const ObstacleSet& obstacles;
  FieldCache& cache;
  Atlas atlas;
  Roster roster;
  Squads squads;
  Rides rides;
  EditNoter edit_noter;
  Step step;
  std::vector<AgentEvent> events;

  // None of the rest is state. These are by slot.
  std::vector<Guide> guides;
  std::vector<uint32_t> guided;  // The node for which its guide needs no second look.
  std::vector<Lesson> lessons;
  std::vector<Pace> paces;
  std::vector<Aim> aims;
  std::vector<uint8_t> stalling;  // 0 if it is sure to have made progress of late.
  std::vector<uint32_t> places;   // These three are only for those in `judged`.
  std::vector<Verdict> verdicts;
  std::vector<float> excuses;

  Traffic traffic;
  PhaseClock clock;
  float dt = 0;
  uint64_t substeps = 0;
  uint64_t obstacle_revision = 0;
  uint64_t link_revision = 0;
  bool review_all = false;     // The world has changed, so anyone at rest may have to go on.
  bool review_due = false;     // An agent has left the world, so an order may be lost.
  bool schedule_busy = false;  // Some squad is waiting for a search, or for the end of its respite.
  uint64_t scheduled_in = 0;   // The last substep in which the schedule was looked at,
  float search_budget = 0;     // and what is left of its budget.
  SlotSet planned;             // Those who were given a march in this round.

  BatchLists unguided;
  BatchLists judged;
  BatchLists displaced;
  BatchLists posted;             // Those in range that may move, by their index in Step::slots.
  std::vector<uint32_t> listed;  // Slots, for one function at a time.
  std::vector<std::pair<CachedField*, uint32_t>> solving;  // Slots, with their fields.
  std::vector<uint32_t> unplanned;
  std::vector<uint32_t> suspects;
  std::vector<uint32_t> passing;
  std::vector<CachedField*> fields_to_solve;
  std::vector<uint32_t> solve_starts;
};

// Returns InvalidArgument unless `dt` is from 0 to kMaxStepSeconds.
// It calls `look` for vision: as it starts, and after each substep, when agents may have `moved`.
absl::Status RunTick(Tick& tick, float dt, absl::FunctionRef<void(bool moved)> look);
// The profiles, obstacles and rides must already be those of the same moment.
void Restore(Tick& tick, CrowdState crowd, OrderState orders);
// Brings the caches up to date with the world. It changes no state.
void CatchUp(Tick& tick);

void Report(Tick& tick, AgentEventType type, uint32_t slot, ObstacleId obstacle = {});

}  // namespace flownav::internal
