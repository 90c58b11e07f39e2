#include "nav/crowd/roster.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "nav/crowd/tuning.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

Build BuildOf(const AgentOptions& options, float cell_size) {
  const auto bounded = [](double value) {
    return static_cast<float>(std::clamp(value, 1e-9, 1e9));
  };
  const auto in_cells = [&](float length) { return bounded(double{length} / cell_size); };
  Build build;
  build.radius = in_cells(options.radius);
  build.size = *UnitSize::ForRadius(options.radius, cell_size);
  build.speed = in_cells(options.speed);
  build.acceleration = options.acceleration ? in_cells(*options.acceleration) : 0;
  build.turn_rate = options.turn_rate ? bounded(*options.turn_rate) : 0;
  build.margin = MarginOf(build.radius, build.size);
  build.mass =
      std::clamp(options.mass.value_or(kPi * options.radius * options.radius), 1e-30f, 1e30f);
  build.stride = std::clamp(kStride * build.radius, 1.f / 32, 0.9f * kLongestMove);
  build.priority = options.priority;
  build.team = options.team;
  build.external = options.external;
  return build;
}

// Rounds the number `rounded` + `remainder` the other way.
void RoundBack(float& rounded, float& remainder) {
  const float other = std::nextafter(rounded, remainder < 0 ? -kInfinity : kInfinity);
  remainder -= other - rounded;
  rounded = other;
}

}  // namespace

void Roster::Restore(CrowdState state) {
  state_ = std::move(state);
  index_.Clear();
  active_.Clear();
  awake_.Clear();
  selective_.Clear();
  sighted_.Clear();
  ++revision_;
  near_edits_.Clear();
  MakeRoom();
  for (uint32_t slot = 0; slot < SlotCount(); ++slot) {
    if (!agent(slot).alive) continue;
    Derive(slot);
    awake_.Set(slot, agent(slot).awake);
    near_edits_.Set(slot, true);
  }
  restored_ = true;
}

std::optional<ObservedAgent> Roster::AgentAt(uint32_t slot) const {
  if (slot >= SlotCount() || !agent(slot).alive) return std::nullopt;
  const AgentOptions& options = agent(slot).options;
  if (!options.active) return std::nullopt;
  return ObservedAgent{IdOf(slot), options.user, options.position, options.radius, options.groups};
}

void Roster::ForEachNear(Box box, absl::FunctionRef<void(uint32_t)> visit) const {
  // The margin covers what rounding left out of the agents' positions.
  const auto in_cells = [&](Vec2 point, double margin) {
    const GridPoint at = ToGrid(grid(), point);
    return Narrow(Vec2d{at.x + margin, at.y + margin});
  };
  ForEachNear(in_cells(box.low, -0.5), in_cells(box.high, 0.5), visit);
}

void Roster::ForEachNear(Vec2 low, Vec2 high, absl::FunctionRef<void(uint32_t)> visit) const {
  // Past this size there are more blocks to look in than agents.
  const double blocks = ((double{high.x} - low.x) / 8 + 1) * ((double{high.y} - low.y) / 8 + 1);
  if (blocks <= static_cast<double>(size())) return index_.ForEachNear(low, high, 1.01f, visit);
  for (uint32_t slot = 0; slot < SlotCount(); ++slot) {
    if (agent(slot).alive && agent(slot).options.active) visit(slot);
  }
}

const Agent* Roster::Find(AgentId id) const {
  const uint32_t slot = SlotOf(id.value);
  return slot < SlotCount() && agent(slot).alive && IdOf(slot) == id ? &agent(slot) : nullptr;
}

uint32_t Roster::Add(const AgentOptions& options) {
  const uint32_t slot = TakeSlot(state_.agents, state_.free_agents);
  MakeRoom();
  agent(slot) = {.generation = agent(slot).generation, .alive = true, .previous = options.position};
  Update(slot, options);
  return slot;
}

void Roster::Update(uint32_t slot, const AgentOptions& options) {
  Agent& one = agent(slot);
  if (observer_ != nullptr && !options.active) observer_->OnRemove(slot);
  if (one.options.position != options.position || !options.active) {
    one.previous = options.position;
    one.remainder = one.velocity = one.drive = {};
    one.detour.reset();
    one.claim.reset();
  }
  if (!options.active || std::tie(one.options.position, one.options.radius, one.options.profile) !=
                             std::tie(options.position, options.radius, options.profile)) {
    state_.old_walls.erase(slot);
  }
  // A heading that is given back as it was read keeps its bits.
  const Vec2 heading = one.options.heading == options.heading
                           ? one.options.heading
                           : Narrow(Widen(options.heading).Unit());
  one.options = options;
  one.options.heading = heading;
  Derive(slot);
  Stir(slot);
}

void Roster::MoveExternal(uint32_t slot, Vec2 to) {
  Agent& one = agent(slot);
  if (one.options.position == to) return;
  if (observer_ != nullptr && one.options.active) {
    observer_->OnExternalMove(slot, one.options.position, to);
  }
  one.previous = std::exchange(one.options.position, to);
  one.remainder = {};
  Derive(slot);
  Stir(slot);
}

void Roster::Remove(uint32_t slot) {
  if (observer_ != nullptr) observer_->OnRemove(slot);
  SetAwake(slot, false);
  index_.Remove(slot);
  active_.Set(slot, false);
  selective_.Set(slot, false);
  sighted_.Set(slot, false);
  ++revision_;
  near_edits_.Set(slot, false);
  state_.old_walls.erase(slot);
  agent(slot) = {.generation = agent(slot).generation + 1};
  state_.free_agents.push_back(slot);
}

void Roster::SetAwake(uint32_t slot, bool awake) {
  agent(slot).awake = awake && agent(slot).options.active;
  awake_.Set(slot, agent(slot).awake);
}

void Roster::Stir(uint32_t slot) {
  SetAwake(slot, true);
  agent(slot).stirred = agent(slot).awake;
  if (observer_ != nullptr && agent(slot).awake) observer_->OnChanged(slot);
}

// Far from zero, the nearest float may lie across a border, and show it in a wall or off the grid.
void Roster::ShowInTheOpen(uint32_t slot) {
  Agent& one = agent(slot);
  const Cell cell = SpotOf(PositionOf(slot)).cell();
  const Vec2d offset = Widen(one.options.position) - origin_;
  const Cell shown{static_cast<int>(std::floor(offset.x / cell_size_)),
                   static_cast<int>(std::floor(offset.y / cell_size_))};
  if (!CellsOf(slot).IsBlocked(shown)) return;
  if (shown.x != cell.x) RoundBack(one.options.position.x, one.remainder.x);
  if (shown.y != cell.y) RoundBack(one.options.position.y, one.remainder.y);
}

void Roster::MakeRoom() {
  builds_.resize(SlotCount());
  motions_.resize(SlotCount());
  footings_.resize(SlotCount());
  discs_.resize(SlotCount());
  for (SlotSet* set : {&active_, &awake_, &selective_, &sighted_, &near_edits_})
    set->Reserve(SlotCount());
}

void Roster::Derive(uint32_t slot) {
  NoteMotion(slot);
  const AgentOptions& options = agent(slot).options;
  builds_[slot] = BuildOf(options, grid().cell_size);
  FindFooting(CellsOf(slot), build(slot).size, SpotOf(PositionOf(slot)), footings_[slot]);
  discs_[slot] = {footing(slot).at - Spot{}, build(slot).radius};
  selective_.Set(slot, options.push_groups != CollisionGroups{});
  sighted_.Set(slot, options.active && options.sight_range > 0);
  ++revision_;
  active_.Set(slot, options.active);
  options.active ? Refile(slot) : index_.Remove(slot);
}

void SortBySlot(std::vector<AgentId>& ids) {
  std::ranges::sort(ids, {}, [](AgentId id) { return SlotOf(id.value); });
}

}  // namespace flownav::internal
