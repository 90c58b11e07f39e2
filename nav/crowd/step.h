// Moves the crowd: given what each agent intends, it finds where each ends up.
//
// A substep is taken in rounds. In each, an agent makes one stride, which is short enough that it
// can jump neither a wall nor a neighbour. Most need one round; only the fast take part in more.
// The phases of a round are the functions below, in order. Each reads only what earlier phases
// wrote and writes only its own agent's results, so threads cannot change them.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "flownav/executor.h"
#include "nav/crowd/bins.h"
#include "nav/crowd/body.h"
#include "nav/crowd/crowd_kernel.h"
#include "nav/crowd/pack.h"
#include "nav/crowd/roster.h"

namespace flownav::internal {

inline constexpr uint32_t kBatchSize = 256;

// The share of one job: bodies [begin, end), by place or by index in Step::slots.
struct Batch {
  uint32_t number = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
};

// Slots that the jobs of a phase list for the serial code after it. Listing allocates nothing.
class BatchLists {
 public:
  void MakeRoom(size_t bodies);
  void Add(const Batch& batch, uint32_t slot) { lists_[batch.number].slots.push_back(slot); }
  void EraseIf(const Batch& batch, absl::FunctionRef<bool(uint32_t slot)> erases) {
    std::erase_if(lists_[batch.number].slots, erases);
  }
  absl::Span<const uint32_t> of(const Batch& batch) const { return lists_[batch.number].slots; }
  // Visits them in the order of the batches, and empties the lists.
  void Drain(absl::FunctionRef<void(uint32_t slot)> visit);

 private:
  struct alignas(64) List {
    std::vector<uint32_t> slots;
  };
  std::vector<List> lists_;
};

// Some of the slots, or indices, of one batch. Every few substeps an agent enters a new node, which
// no branch could foresee, so those that do are listed without one and dealt with together.
class Shortlist {
 public:
  void AddIf(bool wanted, uint32_t slot) {
    slots_[count_] = slot;
    count_ += wanted ? 1 : 0;
  }
  absl::Span<const uint32_t> slots() const { return {slots_.data(), count_}; }
  // Calls `prefetch` for each a few turns before it calls `visit`.
  template <class Prefetch, class Visit>
  HWY_INLINE void ForEach(Prefetch prefetch, Visit visit) const {
    constexpr size_t kAhead = 6;
    for (size_t i = 0; i < count_ + kAhead; ++i) {
      if (i < count_) prefetch(slots_[i]);
      if (i >= kAhead) visit(slots_[i - kAhead]);
    }
  }

 private:
  std::array<uint32_t, kBatchSize> slots_;
  size_t count_ = 0;
};

// Says where those who stand in range may go. Any thread may ask, until moves are made real.
class Posts {
 public:
  // Whether the agent would still be in range after a move of so many cells.
  virtual bool WouldKeep(uint32_t slot, Vec2 move) const = 0;

 protected:
  ~Posts() = default;
};

// The working memory of a round. None of it is state.
struct Step {
  Step(Roster& agents, Executor& jobs, const Posts& ranges)
      : roster(agents), executor(jobs), posts(ranges) {}

  Roster& roster;
  Executor& executor;
  const Posts& posts;
  const CrowdKernel& kernel = ChooseCrowdKernel();

  float duration = 0;  // Of the substep.
  bool starts_tick = false;
  bool observed = false;  // The roster's observer wants to hear of strides.
  int round = 0;
  SlotSet striders;
  std::vector<float> left;  // By slot: the seconds of the substep that it has left after a round.

  // The bodies are the striders and whoever is near them.
  SlotSet chosen;
  std::vector<uint32_t> slots;  // Of the bodies, rising.
  Bins bins;
  std::vector<uint64_t> seen_blocks;  // By bucket of the index: a round and a block.
  uint64_t rounds = 0;
  std::atomic<bool> any_slipping = false;

  // By place in the bins, with room for whole packs and kPacksAhead more.
  std::vector<Body> bodies;
  std::vector<Plan> plans;
  std::vector<Vehicle> vehicles;
  std::vector<Course> courses;
  std::vector<Stride> strides;
  std::vector<Spot> at;  // Where the strides end.
  std::vector<Spot> next;
  std::vector<Detour> detours;    // As they were, for those whose plan is kDetouring.
  std::vector<Claim> claims;      // Likewise, for those whose body has kClaims.
  std::unique_ptr<Pack[]> packs;  // Not a vector, as most of it is never touched.
  std::vector<std::atomic<bool>> woken;

  std::vector<Vec2> came_from;  // By slot, in world units, if they are `observed`.
  BatchLists refiled;           // They changed block, or fell asleep.
  BatchLists unfinished;        // They have time left.

  // The index in `slots` whose memory a loop asks for while it is at `index`.
  uint32_t Ahead(uint32_t index) const { return std::min<size_t>(index + 24, slots.size() - 1); }
  Pack& PackOf(uint32_t place) const { return packs[place / kPackSize]; }
  // Whether the bit of body `place` is set in one of the members of its pack.
  bool Is(uint8_t Pack::*bits, uint32_t place) const {
    return (PackOf(place).*bits >> place % kPackSize & 1) != 0;
  }
  uint32_t ContactsOf(uint32_t place) const { return PackOf(place).count[place % kPackSize]; }
  template <class Visit>
  void ForEachContact(uint32_t place, Visit visit) const {
    const uint32_t member = place % kPackSize;
    for (uint32_t i = 0; i < ContactsOf(place); ++i) {
      const Pack::Row& row = PackOf(place).rows[i];
      visit(Contact{row.place[member], row.reach[member], row.share[member]});
    }
  }
};

// Makes all who are awake the striders.
void BeginSubstep(Step& step, float duration, bool starts_tick);
void ChooseBodies(Step& step);
// Runs `work` on the bodies, in parallel.
void ForEachBatch(Step& step, absl::FunctionRef<void(const Batch&)> work);
// SetOut, in set_out.h, takes the intent of each body.
// Finds neighbours, and lets each agent choose its own move.
void Steer(Step& step);
// Pushes overlapping agents apart.
void Separate(Step& step);
// Commit, in commit.h, makes the moves real.
// Tells the observer of those moves. It is called only if they are `observed`.
void ReportStrides(Step& step);
// Returns whether another round is needed.
bool EndRound(Step& step);

}  // namespace flownav::internal
