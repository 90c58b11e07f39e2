// The agents, with the indices over them and what follows from their options. Every change of an
// agent's place or make goes through here, so that these always agree with it.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "flownav/limits.h"
#include "nav/crowd/agent_index.h"
#include "nav/crowd/crowd_observer.h"
#include "nav/crowd/crowd_state.h"
#include "nav/crowd/slot_set.h"
#include "nav/crowd/walls.h"
#include "nav/routes/way.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/profiles.h"
#include "profiles/grid/slot_ids.h"

namespace flownav::internal {

// An agent's options as the tick reads them: in cells, and within bounds that cannot overflow.
struct Build : Handling {
  float radius = 0;
  float mass = 0;
  float stride = 0;  // Its longest move: short enough to jump neither a wall nor a neighbour.
  UnitSize size;
  uint8_t priority = 0;
  uint8_t team = 0;
  bool external = false;

  float area() const { return kPi * radius * radius; }
};

// A copy of all that most strides need to know of an Agent before they begin.
struct Motion {
  Vec2 velocity;
  bool may_detour = false;
  bool may_claim = false;
};

class Roster final : public CrowdView, private GridWatcher {
 public:
  explicit Roster(Profiles& profiles) : profiles_(profiles), index_(grid().bounds()) {
    profiles.AddWatcher(this);
  }
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;
  ~Roster() { profiles_.RemoveWatcher(this); }

  const GridGeometry& grid() const { return profiles_.geometry(); }
  Vec2d origin() const { return origin_; }
  double cells_per_unit() const { return cells_per_unit_; }
  const CrowdState& state() const { return state_; }
  // The profiles must already be those of the same moment.
  void Restore(CrowdState state);
  void CountTick() { ++state_.tick; }

  CrowdObserver* observer() const { return observer_; }
  void SetObserver(CrowdObserver* observer) { observer_ = observer; }
  size_t SlotCount() const override { return state_.agents.size(); }
  std::optional<ObservedAgent> AgentAt(uint32_t slot) const override;
  void ForEachNear(Box box, absl::FunctionRef<void(uint32_t slot)> visit) const override;
  // The same for a box in cells.
  void ForEachNear(Vec2 low, Vec2 high, absl::FunctionRef<void(uint32_t slot)> visit) const;

  size_t size() const { return state_.agents.size() - state_.free_agents.size(); }
  AgentId IdOf(uint32_t slot) const { return {MakeId(slot, agent(slot).generation)}; }
  // Null for a stale id.
  const Agent* Find(AgentId id) const;

  // The tick changes the motion of an agent in place. Its position and options go through the
  // calls below.
  Agent& agent(uint32_t slot) { return state_.agents[slot]; }
  const Agent& agent(uint32_t slot) const { return state_.agents[slot]; }
  const Build& build(uint32_t slot) const { return builds_[slot]; }
  const Motion& motion(uint32_t slot) const { return motions_[slot]; }
  // Must follow a change to an agent's velocity, or the start of a detour or a claim.
  void NoteMotion(uint32_t slot, bool may_claim = true) {
    // Member by member. A copy would read narrow stores with wide loads, and wait for them to land.
    Motion& motion = motions_[slot];
    motion.velocity = agent(slot).velocity;
    motion.may_detour = agent(slot).detour.has_value();
    motion.may_claim = may_claim && agent(slot).claim.has_value();
  }
  // As of the last NoticeEdits.
  const Footing& footing(uint32_t slot) const { return footings_[slot]; }
  const Grid& CellsOfProfile(uint8_t profile) const { return profiles_.grid(profile); }
  const Grid& CellsOf(uint32_t slot) const { return CellsOfProfile(agent(slot).options.profile); }
  // In world units, with nothing lost to rounding.
  Vec2d PositionOf(uint32_t slot) const {
    return Widen(agent(slot).options.position) + Widen(agent(slot).remainder);
  }

  const AgentIndex& index() const { return index_; }
  const std::vector<Disc>& discs() const { return discs_; }  // By slot, in cells.
  const SlotSet& active() const { return active_; }
  const SlotSet& awake() const { return awake_; }
  const SlotSet& sighted() const { return sighted_; }  // Those who are active, and see.
  // Lets an inactive agent see too, until it is next changed or restored.
  void KeepSighted(uint32_t slot) { sighted_.Set(slot, agent(slot).options.sight_range > 0); }
  // Rises when an agent comes, goes or is changed, other than by the tick. It is not state.
  uint64_t revision() const { return revision_; }
  bool AllPushEachOther() const { return selective_.size() == 0; }
  bool PushEachOther(uint32_t a, uint32_t b) const {
    return Interact(agent(a).options.push_groups, agent(b).options.push_groups);
  }

  // These take checked options and positions.
  uint32_t Add(const AgentOptions& options);
  void Update(uint32_t slot, const AgentOptions& options);
  void MoveExternal(uint32_t slot, Vec2 to);
  void Remove(uint32_t slot);

  // These two leave an inactive agent asleep. One that is stirred wakes its neighbours as well.
  void SetAwake(uint32_t slot, bool awake);
  void Stir(uint32_t slot);

  // Moves an agent by so many cells, and returns whether it has left its cell or its node. If so it
  // must find its footing, which returns whether it must be refiled too. Threads may call these two
  // for different agents at once.
  bool Displace(uint32_t slot, Vec2 move);
  bool FindNewFooting(uint32_t slot) {
    FindFooting(CellsOf(slot), build(slot).size, footing(slot).at, footings_[slot]);
    return !index_.IsPlaced(slot, discs_[slot].center);
  }
  void Refile(uint32_t slot) { index_.Place(slot, discs_[slot]); }

  // Brings the footings up to date with the profiles, and changes no state. Returns whether any
  // profile has been edited or restored since the last call.
  bool NoticeEdits();
  // Wakes the agents that those edits have put in a wall.
  void WakeTrapped();
  // Null unless it has been built over.
  const std::vector<CellRect>* OldWallsOf(uint32_t slot) const;
  // Drops those of the agents that have room again.
  void ForgetOldWalls();

 private:
  void OnEdit(const Grid& cells, absl::Span<const Overwritten> chunks) override;
  Spot SpotOf(Vec2d position) const {
    // The last term keeps a position that is exactly on a border from falling short of it.
    const Vec2d spots = (position - origin_) * spots_per_unit_ + Vec2d{1e-6, 1e-6};
    return {static_cast<int32_t>(spots.x), static_cast<int32_t>(spots.y)};
  }
  void ShowInTheOpen(uint32_t slot);
  void MakeRoom();
  // Works out all that follows from an agent's options.
  void Derive(uint32_t slot);

  Profiles& profiles_;
  Vec2d origin_ = Widen(grid().origin);
  double cells_per_unit_ = 1.0 / grid().cell_size;
  double spots_per_unit_ = double{kSpotsPerCell} / grid().cell_size;
  float cell_size_ = grid().cell_size;
  CrowdObserver* observer_ = nullptr;
  CrowdState state_;

  AgentIndex index_;
  std::vector<Build> builds_;
  std::vector<Motion> motions_;
  std::vector<Footing> footings_;
  std::vector<Disc> discs_;
  SlotSet active_;
  SlotSet awake_;
  SlotSet selective_;  // Those whose push groups are not the default.
  SlotSet sighted_;
  uint64_t revision_ = 0;

  // What has been seen of the world. Like any cache, these only say where to look.
  std::array<uint64_t, kMaxProfiles> revisions_{};
  std::array<uint64_t, kMaxProfiles> sight_revisions_{};
  bool restored_ = false;
  SlotSet near_edits_;
};

inline bool Roster::Displace(uint32_t slot, Vec2 move) {
  Agent& one = agent(slot);
  // Knuth's two-sum, which loses nothing to rounding.
  const Vec2 position = one.options.position;
  const Vec2 small = one.remainder + move * cell_size_;
  const Vec2 sum = position + small;
  const Vec2 taken = sum - position;
  const Vec2 remainder = (position - (sum - taken)) + (small - taken);
  one.options.position = sum;
  one.remainder = remainder;
  Spot at = SpotOf(Widen(sum) + Widen(remainder));
  if (128 * (std::abs(remainder.x) + std::abs(remainder.y)) > cell_size_) {
    ShowInTheOpen(slot);
    at = SpotOf(PositionOf(slot));
  }

  Footing& footing = footings_[slot];
  // Cells and nodes both begin on whole or half cells.
  const int changed = ((at.x ^ footing.at.x) | (at.y ^ footing.at.y)) >> (kSpotBits - 1);
  footing.local = footing.local + (at - footing.at);
  footing.at = at;
  discs_[slot].center = at - Spot{};
  return changed > (build(slot).size.on_corners() ? 0 : 1);
}

// The order in which queries list agents.
void SortBySlot(std::vector<AgentId>& ids);

}  // namespace flownav::internal
