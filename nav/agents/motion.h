// Moves the agents that are awake through one substep: sort, aim, steer, separate, commit.
//
// Each phase reads only what earlier phases wrote, and writes only its own agent's results. So the
// way that a phase is spread over threads cannot change them.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "flownav/executor.h"
#include "nav/agents/bins.h"
#include "nav/agents/body.h"
#include "nav/agents/crowd_observer.h"
#include "nav/agents/pilot.h"
#include "nav/agents/plan.h"
#include "nav/agents/roster.h"
#include "nav/agents/steering.h"
#include "nav/agents/tick_kernel.h"
#include "nav/agents/walls.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// An agent whose substep ended in a way that calls for a decision.
struct Outcome {
  uint32_t slot = 0;
  Aim aim = {};             // From where it last looked.
  bool reached = false;     // It is at the end of its last leg.
  bool near_range = false;  // It may have come within its range.
  bool touching = false;    // It touches a mate that has settled.
  bool displaced = false;   // It is near its goal, and against a unit that stands firm.
  bool hemmed = false;      // Someone near stands firm.
  bool stuck = false;       // It has just become so.
  bool jostled = false;     // It has settled, and is not where it was.
};

class Motion {
 public:
  Motion(Roster& roster, Pilot& pilot, Profiles& profiles, Executor& executor)
      : roster_(roster), pilot_(pilot), profiles_(profiles), executor_(executor) {}

  // `first` is true for the first substep of a tick. The outcomes are in the order of their slots.
  // `observer`, if there is one, is told the way that each agent went.
  absl::Span<const Outcome> Run(float dt, bool first, CrowdObserver* observer);

 private:
  static constexpr uint32_t kBatchSize = 256;
  static constexpr uint32_t kAhead = 10;  // Bodies whose memory is asked for early.

  // Where a fast agent ended a stride, and may have changed its way.
  struct Turn {
    uint32_t place;
    Vec2 position;
  };

  // Lists that one job fills. All but `turns` have room for the worst case from the start.
  struct alignas(64) Batch {
    std::vector<uint32_t> deferred;  // Places that need a field solved first.
    std::vector<uint32_t> refiled;   // Slots that changed block, or fell asleep.
    std::vector<Outcome> outcomes;
    std::vector<Turn> turns;
  };

  void MakeRoom();
  void ChooseBodies(float dt);
  void ChooseSleepers(float dt);
  // Splits the bodies, whether by place or by index in `slots_`, into jobs.
  void ForEachBatch(absl::FunctionRef<void(uint32_t begin, uint32_t end, Batch&)> work);
  // Steering visits agents in the order of the bins, which the processor cannot foresee.
  HWY_INLINE void ExpectAfter(uint32_t place) {
    if (place + kAhead < bins_.slots().size()) {
      PrefetchMemory(roster_.agent(bins_.slots()[place + kAhead]));
    }
  }
  // A large crowd does not fit in the nearer caches, and is read faster than they fetch unasked.
  HWY_INLINE void ExpectSlot(uint32_t slot) {
    PrefetchRecord(roster_.agent(slot));
    PrefetchRecord(aims_[slot]);
  }
  Walls WallsFor(const Agent& agent) { return {profiles_.grid(agent.profile), agent.radius}; }
  Vec2 MoveWithinWalls(uint32_t place, Vec2 from, Vec2 move) {
    return plans_[place].clear ? from + move
                               : WallsFor(roster_.agent(bodies_[place].slot)).Slide(from, move);
  }
  float StrideOf(const Agent& agent) const;

  Stage stage() {
    return {bodies_.data(), plans_.data(), packs_.get(), courses_.data(), at_.data(), next_.data()};
  }
  uint32_t ContactsOf(uint32_t place) const {
    return packs_[place / kPackSize].count[place % kPackSize];
  }

  void EmbodyAll(uint32_t begin, uint32_t end, float dt, Batch& batch);
  void SetOut(uint32_t slot, uint32_t place, Stance stance, uint32_t target, const Aim& aim,
              float dt);
  void SteerPack(uint32_t first, float dt, Batch& batch);
  // These four return false, having changed nothing, if they may not solve and need to.
  bool Embody(uint32_t slot, uint32_t place, float dt, bool may_solve);
  bool Steer(uint32_t place, float dt, bool may_solve);
  bool Walk(uint32_t place, float dt, Neighbourhood& near, bool may_solve);
  bool DropOpposed(uint32_t place, Bins::Found& found, uint32_t& count, bool may_solve);
  // For a stuck agent by a wall.
  void NoteJam(const Agent& agent, Body& body);
  bool AreOpposed(const Body& a, const Body& b);
  // Those of `members`, as bits, of the pack at `first` that are against a jammed body.
  uint32_t BesideJammed(uint32_t first, uint32_t members) const;
  void Stand(uint32_t place, float dt, const Neighbourhood& near);
  void Escape(uint32_t place, float dt);
  void Separate(uint32_t begin, uint32_t end);
  Vec2 TakePush(uint32_t place, Vec2 push, float load);
  Vec2 ClearOfFirm(uint32_t place, Vec2 position) const;
  Vec2 PartCoinciding(uint32_t place) const;
  Vec2 SeparateAtRest(uint32_t place, Vec2 push);
  void CommitAll(uint32_t begin, uint32_t end, float dt, bool first, Batch& batch);
  void Commit(uint32_t slot, uint32_t place, float dt, bool first, Batch& batch);
  // Returns whether it has just become stuck.
  bool NoteProgress(uint32_t place, const Aim& aim, Agent& agent, float dt);
  // False if no sign of arrival is worth looking for.
  bool MayArrive(uint32_t slot) const;
  void NoteSignsOfArrival(uint32_t place, float dt, Outcome& outcome);
  void WakeContacts(uint32_t place);
  void ReportJourney(uint32_t place, float dt, bool stuck, Batch& batch);
  void Collect();
  void ReportWays(CrowdObserver& observer);

  template <class Visit>
  void ForEachContact(uint32_t place, Visit visit) const {
    const Pack& pack = packs_[place / kPackSize];
    for (uint32_t i = 0; i < ContactsOf(place); ++i) visit(pack.Get(place % kPackSize, i));
  }

  Roster& roster_;
  Pilot& pilot_;
  Profiles& profiles_;
  Executor& executor_;
  const TickKernel& kernel_ = ChooseTickKernel();

  SlotSet chosen_;
  std::vector<uint64_t> seen_blocks_;  // By bucket of the index: a substep and a block.
  std::vector<uint32_t> slots_;        // Of the bodies, rising.
  std::vector<uint32_t> unsolved_;
  bool any_asleep_ = false;
  std::atomic<bool> any_jammed_ = false;
  bool keeps_turns_ = false;
  Bins bins_;

  std::vector<Aim> aims_;  // By slot. The rest are by place.
  std::vector<Body> bodies_;
  std::vector<Plan> plans_;
  std::vector<Course> courses_;
  std::vector<Vec2> at_;
  std::vector<Vec2> next_;
  std::unique_ptr<Pack[]> packs_;  // Not a vector, as most of it is never touched.
  std::vector<std::atomic<bool>> woken_;
  std::vector<Batch> batches_;
  std::vector<Outcome> outcomes_;
};

}  // namespace flownav::internal
