// Where an agent would go if it were alone: its order, read through a field or along a clear line.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "nav/agents/roster.h"
#include "nav/agents/routes.h"
#include "profiles/grid/profiles.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// The cost of an agent that stands where its size has no room.
inline constexpr float kNoRoom = 1e30f;
// Aim::nearest when it has no room anywhere.
inline constexpr uint32_t kNowhere = kNoNode - 1;

struct Aim {
  Vec2 want = {};          // A unit vector, or zero.
  float cost = 0;          // What is left of the route.
  float room = kInfinity;  // How far it may walk before it must have stopped.
  Vec2 end = {};           // Its journey's end, where `room` is finite.
  float open_cost =
      0;  // If it is sure that the eight cells round its own are open: its own's cost.
  bool last_leg = false;       // `room` ends at its journey's end, straight ahead.
  bool in_goal = false;        // It stands on a goal node, of its order or of `nearest`.
  uint32_t nearest = kNoNode;  // The node that it makes for, if its goal is out of reach.
  Route* route = nullptr;      // Null on a clear line.
};

class Pilot {
 public:
  Pilot(Roster& roster, Profiles& profiles, const ObstacleSet& obstacles, FieldCache& cache)
      : roster_(roster),
        profiles_(profiles),
        obstacles_(obstacles),
        cache_(cache),
        routes_(cache, obstacles) {}

  Routes& routes() { return routes_; }
  void BeginSubstep(bool world_changed, float dt);

  // For an agent with an order, were it at `position`. Threads may Peek for different agents at
  // once; it gives nothing when a field must first be found or solved. Ask does that.
  std::optional<Aim> Peek(uint32_t slot, Vec2 position) { return Find(slot, position, false); }
  // Peek for most agents in most substeps: still on the node of the last, on a plain march.
  bool Recall(uint32_t slot, Vec2 position, Aim& aim);
  Aim Ask(uint32_t slot, Vec2 position) { return *Find(slot, position, true); }
  // Does the solving that Ask would do for these agents, in parallel.
  void Prefetch(absl::Span<const uint32_t> slots);

  HWY_INLINE void Expect(uint32_t slot) const { PrefetchRecord(guides_[slot]); }

  // Synced. Any thread may ask for it once Ask or Prepare has been called for the agent.
  Ground& GroundOf(uint32_t slot) { return *guides_[slot].ground; }
  void Prepare(uint32_t slot);
  bool IsPrepared(uint32_t slot) const { return guides_[slot].briefing == roster_.briefing(slot); }

 private:
  // What an agent last learnt. It only saves asking again.
  struct Guide {
    uint32_t briefing = 0xffffffff;
    uint32_t nearest = kNoNode;
    Ground* ground = nullptr;
    Route* route = nullptr;
    uint64_t substep = 0;  // When it last used `route`.
    uint64_t epoch = 0;    // Of all that follows.
    uint64_t version = 0;  // Of the field, when it learnt `node`.

    Cell node{-1, -1};
    SampleState state = SampleState::kBlocked;
    bool marching = false;  // Its order asks no more than to follow `direction` from here.
    bool has_point = false;
    bool for_groups =
        false;           // `point` is the middle of an area, which a lone agent has no need of.
    bool roomy = false;  // The nodes all round are open, and no dearer.
    float inside = 0;    // A position this near to `center` on both axes is sure to be on `node`.
    float cost = 0;
    float terrain = 1;
    Vec2 direction;
    Vec2 center;
    Vec2 point;  // Where the route ends, if that is known.

    uint64_t line = ~uint64_t{0};  // The two nodes between which `line_cost` was measured.
    float line_cost = 0;
  };

  static bool IsOnNode(const Guide& guide, Vec2 position);
  static void March(const Guide& guide, Vec2 position, Aim& aim);
  std::optional<Aim> Find(uint32_t slot, Vec2 position, bool may_solve);
  std::optional<Aim> ByField(uint32_t slot, Vec2 position, bool may_solve);
  std::optional<Aim> FromBeside(uint32_t slot, Vec2 position, bool may_solve);
  // Makes the guide describe `node`. False if that takes solving which is not allowed.
  bool Learn(uint32_t slot, Cell node, bool may_solve);
  void ReadTerrain(Guide& guide, const NodeAnswer& answer) const;
  // The cost of the straight way, infinite if it is blocked or far.
  float LineTo(uint32_t slot, Vec2 from, Vec2 to);
  bool IsStraightBest(uint32_t slot, Vec2 from, Vec2 to);
  Aim ToPoint(const Agent& agent, Vec2 position, Vec2 point);

  Roster& roster_;
  Profiles& profiles_;
  const ObstacleSet& obstacles_;
  FieldCache& cache_;
  Routes routes_;
  float dt_ = 0;
  uint64_t epoch_ = 1;         // Rises when the world changes.
  std::vector<Guide> guides_;  // By slot.
  std::vector<std::pair<Route*, Cell>> wanted_;
};

}  // namespace flownav::internal
