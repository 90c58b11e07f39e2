#include "nav/state/check_agents.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/crowd/tuning.h"
#include "nav/orders/formation_line.h"
#include "nav/orders/tuning.h"
#include "nav/routes/sector.h"
#include "nav/routes/vec.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/slot_ids.h"
#include "profiles/hash_tables.h"
#include "profiles/within.h"

namespace flownav::internal {
namespace {

absl::Status Require(bool holds, std::string_view what, size_t index, std::string_view fault) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat("%s %d %s", what, index, fault));
}

// These are false for a NaN.
bool IsUpTo(float value, float most) { return value >= 0 && value <= most; }
bool IsShorter(Vec2 value, float most) {
  return std::abs(value.x) <= most && std::abs(value.y) <= most;
}
bool IsAmount(float value) { return value >= 0 && std::isfinite(value); }

template <class T>
bool IsRising(const std::vector<T>& items, uint32_t T::*key) {
  return std::ranges::adjacent_find(items, std::greater_equal(), key) == items.end();
}

// Each slot is either in use or listed once as free.
template <class T, class InUse>
absl::Status CheckFreeList(const std::vector<T>& all, const std::vector<uint32_t>& free,
                           std::string_view what, InUse in_use) {
  std::vector<bool> listed(all.size());
  for (const uint32_t slot : free) {
    FLOWNAV_RETURN_IF_ERROR(
        Require(slot < all.size() && !listed[slot], what, slot, "is freed wrongly"));
    listed[slot] = true;
  }
  for (size_t slot = 0; slot < all.size(); ++slot) {
    FLOWNAV_RETURN_IF_ERROR(
        Require(listed[slot] != in_use(all[slot]), what, slot, "is freed wrongly"));
  }
  return absl::OkStatus();
}

bool IsSound(const Detour& detour) {
  return IsAmount(detour.best_cost) && IsAmount(detour.wedged) && std::abs(detour.side) == 1 &&
         detour.apart < kSideMemory;
}
bool IsSound(const Claim& claim) {
  return IsShorter(claim.way, 1.01f) && IsUpTo(claim.lasts, kLongestClaim) &&
         claim.links <= kMostLinks;
}

bool IsSound(const Idle& /*idle*/) { return true; }
bool IsSound(const Travelling& phase) {
  return IsAmount(phase.stalled) && IsShorter(phase.moved, kGreatestStored) &&
         IsUpTo(phase.lost, 1) && IsAmount(phase.excused) && phase.nearest >= 0 &&
         phase.best >= 0 && IsAmount(phase.jammed);
}
bool IsSound(const Arrived& phase) { return IsAmount(phase.rank) && std::isfinite(phase.gap); }
bool IsSound(const Stranded& phase) { return IsAmount(phase.rank) && std::isfinite(phase.gap); }

bool IsSound(const Agent& agent, const GridGeometry& grid) {
  const Vec2d from_origin =
      Widen(agent.options.position) + Widen(agent.remainder) - Widen(grid.origin);
  const Vec2d cells{from_origin.x / grid.cell_size, from_origin.y / grid.cell_size};
  return cells.x >= 0 && cells.y >= 0 && cells.x < grid.columns && cells.y < grid.rows &&
         IsShorter(agent.remainder, 2 * grid.cell_size) &&
         IsShorter(agent.velocity, kGreatestStored) && IsShorter(agent.drive, kGreatestStored) &&
         grid.CellAt(agent.previous) && IsAmount(agent.jostled) &&
         std::abs(Length(agent.options.heading) - 1) < 0.01f &&
         (!agent.detour || IsSound(*agent.detour)) && (!agent.claim || IsSound(*agent.claim));
}

bool IsOnGrid(Vec2 place, const GridGeometry& grid) {
  return IsUpTo(place.x, static_cast<float>(grid.columns)) &&
         IsUpTo(place.y, static_cast<float>(grid.rows));
}

bool IsSound(const March& march, const GridGeometry& grid) {
  const auto sound = [&](const Waypoint& waypoint) {
    return IsOnGrid(waypoint.at, grid) && IsAmount(waypoint.rest) && waypoint.level < kSectorLevels;
  };
  const auto on_grid = [&](const PricedPatch& patch) {
    const CellRect nodes = NodesOfPatch(CellOf(patch.key));
    return grid.Contains({nodes.x, nodes.y});
  };
  return std::ranges::all_of(march.prices, on_grid) && IsRising(march.prices, &PricedPatch::key) &&
         march.width >= 1 && march.width <= kMaxUnitCells &&
         (march.nearest == kNoNode || grid.Contains(CellOf(march.nearest))) &&
         std::ranges::all_of(march.waypoints, sound) && IsOnGrid(march.end, grid) &&
         IsUpTo(march.lead, kGreatestStored) && march.limit >= 0 && march.doubt <= Doubt::kBroken;
}

// Each march has members, and they are all of its profile and size.
absl::Status CheckMarches(const CrowdState& crowd, const OrderState& orders,
                          const GridGeometry& grid) {
  HashSet<const March*> used;
  for (size_t slot = 0; slot < crowd.agents.size(); ++slot) {
    const Duty& duty = orders.duties[slot];
    if (duty.march() == kNoMarch) continue;
    const AgentOptions& options = crowd.agents[slot].options;
    const auto& marches = orders.squads[duty.task.squad]->marches;
    const bool fits =
        options.active && duty.march() < marches.size() && marches[duty.march()] &&
        marches[duty.march()]->IsFor(options.profile,
                                     UnitSize::ForRadius(options.radius, grid.cell_size)->cells);
    FLOWNAV_RETURN_IF_ERROR(Require(fits, "agent slot", slot, "has a march that cannot be"));
    used.insert(&*marches[duty.march()]);
  }
  for (size_t index = 0; index < orders.squads.size(); ++index) {
    const auto sound = [&](const std::optional<March>& march) {
      return !march || (used.contains(&*march) && IsSound(*march, grid));
    };
    FLOWNAV_RETURN_IF_ERROR(
        Require(!orders.squads[index] || std::ranges::all_of(orders.squads[index]->marches, sound),
                "order", index, "has a march that cannot be"));
  }
  for (const auto& [key, past] : orders.past_chunks) {
    const CellRect cells = CellsOf(CellOf(static_cast<uint32_t>(key)));
    const bool sound = key >> 32 < kMaxProfiles && Overlap(cells, grid.bounds()) &&
                       past.blocked.size() == kSide && past.see_through.size() == kSide &&
                       (past.costs.size() == 1 || past.costs.size() == kArea);
    FLOWNAV_RETURN_IF_ERROR(Require(sound, "edited chunk", key, "cannot be"));
  }
  return absl::OkStatus();
}

bool IsSound(const Ranks& ranks, size_t agents) {
  const auto sound = [&](const FormationSlot& slot) {
    return slot.agent < agents && IsShorter(slot.wide, kGreatestStored) &&
           IsShorter(slot.narrow, kGreatestStored);
  };
  // The line of a new formation runs straight back from it, which may be off the grid.
  const auto near_grid = [](Vec2 point) { return IsShorter(point, 2 * kMaxGridSide); };
  return std::ranges::all_of(ranks.slots, sound) && IsRising(ranks.slots, &FormationSlot::agent) &&
         (ranks.line.empty() || (ranks.line.size() >= kLineAhead + 2 && !ranks.deployed)) &&
         std::ranges::all_of(ranks.line, near_grid) && IsUpTo(ranks.ahead, 1) &&
         IsAmount(ranks.pace) && IsAmount(ranks.cost) && ranks.astray >= 0 &&
         ranks.astray < kMaxAgents && ranks.width > 0 && std::isfinite(ranks.past_gap) &&
         IsShorter(ranks.facing, 1.01f);
}

bool IsSound(const Errand& errand, const GridGeometry& grid) {
  return errand.mark < errand.trail.size() &&
         std::ranges::all_of(errand.trail,
                             [&](Vec2 point) { return grid.CellAt(point).has_value(); }) &&
         IsShorter(errand.heading, 1.01f) && IsAmount(errand.calm) && errand.nearest >= 0 &&
         IsAmount(errand.stalled);
}

bool IsSound(const Squad& squad, size_t agents, const GridGeometry& grid) {
  if (squad.ranks && !(squad.order.how.formation && IsSound(*squad.ranks, agents))) return false;
  return IsAmount(squad.waited) && IsAmount(squad.seen_radius) && IsUpTo(squad.respite, kRespite) &&
         IsUpTo(squad.area, kGreatestStored) &&
         (squad.order.target == AgentId{} ? IsFinite(squad.last_seen)
                                          : grid.CellAt(squad.last_seen).has_value()) &&
         IsFinite(squad.blob.middle) &&
         IsUpTo(squad.blob.filling, squad.order.how.range ? kAsksFor : kLongestFilling) &&
         IsShorter(squad.blob.drift, 2 * kMaxGridSide) && !squad.order.how.queue;
}

absl::Status CheckSlot(const Agent& agent, const Duty& duty, size_t slot, const OrderState& orders,
                       const GridGeometry& grid) {
  const auto require = [&](bool holds, std::string_view fault) {
    return Require(holds, "agent slot", slot, fault);
  };
  const bool ordered = duty.task.squad != kNoSquad;
  const bool present = agent.alive && agent.options.active;
  const bool possible = ordered != std::holds_alternative<Idle>(duty.phase) &&
                        (agent.alive || !ordered) &&
                        (present || !(agent.awake || duty.settled())) &&
                        (agent.awake || !present || !duty.travelling()) &&
                        (duty.travelling() || orders.errands.contains(slot) || !agent.detour);
  FLOWNAV_RETURN_IF_ERROR(require(possible, "is in a state that cannot be"));
  const AgentId id{MakeId(static_cast<uint32_t>(slot), agent.generation)};
  const auto can_be = [&](const Task& task) {
    return task.squad < orders.squads.size() && orders.squads[task.squad] &&
           orders.squads[task.squad]->order.target != id &&
           IsShorter(task.offset, 2 * kMaxGridSide * grid.cell_size);
  };
  FLOWNAV_RETURN_IF_ERROR(require(!ordered || can_be(duty.task), "has an order that cannot be"));
  FLOWNAV_RETURN_IF_ERROR(require(duty.queue.empty() || ((duty.travelling() || duty.stranded()) &&
                                                         std::ranges::all_of(duty.queue, can_be)),
                                  "has a queue that cannot be"));
  if (!agent.alive) return absl::OkStatus();
  if (const absl::Status status = CheckOptions(grid, agent.options); !status.ok()) {
    return Within(absl::StrCat("agent slot ", slot), status);
  }
  const bool sound = IsSound(agent, grid) && IsFinite(duty.facing.value_or(Vec2{})) &&
                     std::visit([](const auto& phase) { return IsSound(phase); }, duty.phase);
  return require(sound, "has a number out of range");
}

}  // namespace

absl::Status CheckAgents(const CrowdState& crowd, const OrderState& orders,
                         const GridGeometry& grid) {
  if (orders.duties.size() != crowd.agents.size()) {
    return absl::InvalidArgumentError("there are not as many duties as agents");
  }
  FLOWNAV_RETURN_IF_ERROR(CheckFreeList(crowd.agents, crowd.free_agents, "agent slot",
                                        [](const Agent& agent) { return agent.alive; }));
  FLOWNAV_RETURN_IF_ERROR(
      CheckFreeList(orders.squads, orders.free_squads, "order",
                    [](const std::optional<Squad>& squad) { return squad.has_value(); }));
  for (const auto& [slot, walls] : crowd.old_walls) {
    const auto on_grid = [&](CellRect wall) { return CheckRect(grid, wall).ok(); };
    const bool sound = slot < crowd.agents.size() && crowd.agents[slot].alive &&
                       crowd.agents[slot].options.active && std::ranges::all_of(walls, on_grid);
    FLOWNAV_RETURN_IF_ERROR(Require(sound, "agent slot", slot, "has old walls that cannot be"));
  }
  for (const auto& [slot, errand] : orders.errands) {
    const bool sound = slot < crowd.agents.size() && crowd.agents[slot].alive &&
                       crowd.agents[slot].options.active && !orders.duties[slot].travelling() &&
                       IsSound(errand, grid);
    FLOWNAV_RETURN_IF_ERROR(Require(sound, "agent slot", slot, "has a way back that cannot be"));
  }
  for (size_t index = 0; index < orders.squads.size(); ++index) {
    if (!orders.squads[index]) continue;
    if (const absl::Status status = CheckOrder(orders.squads[index]->order); !status.ok()) {
      return Within(absl::StrCat("order ", index), status);
    }
    FLOWNAV_RETURN_IF_ERROR(Require(IsSound(*orders.squads[index], crowd.agents.size(), grid),
                                    "order", index, "has a number out of range"));
  }
  for (size_t slot = 0; slot < crowd.agents.size(); ++slot) {
    FLOWNAV_RETURN_IF_ERROR(CheckSlot(crowd.agents[slot], orders.duties[slot], slot, orders, grid));
  }
  return CheckMarches(crowd, orders, grid);
}

}  // namespace flownav::internal
