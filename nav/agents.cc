// The public face of the crowd and its orders. Each call checks everything before it changes
// anything.
#include "flownav/agents.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "hwy/cache_control.h"
#include "nav/agent_columns.h"
#include "nav/crowd/free_spots.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/kind.h"
#include "nav/orders/review.h"
#include "nav/orders/rides.h"
#include "nav/orders/tick.h"
#include "nav/sensors/nearest.h"
#include "nav/world.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/grid/checks.h"
#include "profiles/within.h"

namespace flownav {
namespace internal {
namespace {

absl::Status CheckAgentIds(const Roster& roster, absl::Span<const AgentId> ids) {
  for (const AgentId id : ids) {
    if (roster.Find(id) == nullptr) return StaleIdError("agent", id.value);
  }
  return absl::OkStatus();
}

// In rising order, so that the order in which a game lists a selection cannot matter.
std::vector<uint32_t> SlotsOf(absl::Span<const AgentId> ids) {
  std::vector<uint32_t> slots;
  slots.reserve(ids.size());
  for (const AgentId id : ids) slots.push_back(SlotOf(id.value));
  SortUnique(slots);
  return slots;
}

AgentState StateOfAgent(const Agent& agent, const Duty& duty) {
  if (!agent.options.active) return AgentState::kIdle;
  if (duty.travelling()) return duty.travelling()->stuck ? AgentState::kStuck : AgentState::kMoving;
  if (duty.arrived()) return AgentState::kArrived;
  return duty.stranded() ? AgentState::kUnreachable : AgentState::kIdle;
}

struct AgentReading {
  AgentId id;
  Vec2 position, velocity, heading;
  AgentState state;
  uint64_t user;
  bool active;
};

// Calls `take(index, reading)` for each agent, in the order of their slots.
template <class Take>
void ReadEachAgent(const Tick& tick, float blend, Take take) {
  const Roster& roster = tick.roster;
  const float cell_size = roster.grid().cell_size;
  const uint32_t slots = roster.SlotCount();
  size_t index = 0;
  auto ride = tick.rides.begin();
  for (uint32_t slot = 0; slot < slots; ++slot) {
    // The loop waits on memory, and the processor's own prefetching stops at each page.
    const uint32_t ahead = std::min(slot + 24, slots - 1);
    hwy::Prefetch(&roster.agent(ahead).generation);
    hwy::Prefetch(&roster.agent(ahead).options.position);
    hwy::Prefetch(&tick.squads.duty(ahead).phase);
    const Agent& agent = roster.agent(slot);
    if (!agent.alive) continue;
    const Vec2 position = agent.options.position;
    AgentReading reading = {
        .id = roster.IdOf(slot),
        .position = blend == 1 ? position : agent.previous + (position - agent.previous) * blend,
        .velocity = agent.velocity * cell_size,
        .heading = agent.options.heading,
        .state = StateOfAgent(agent, tick.squads.duty(slot)),
        .user = agent.options.user,
        .active = agent.options.active};
    if (ride != tick.rides.end() && ride->first == slot) {
      reading.position = PositionOfRider(agent, ride->second, blend);
      reading.velocity = VelocityOfRider(agent, ride->second);
      reading.state = AgentState::kMoving;
      reading.active = true;
      ++ride;
    }
    take(index++, reading);
  }
}

void ChangeAgent(Tick& tick, uint32_t slot, const AgentOptions& given) {
  const AgentOptions options = StoredOptions(tick, slot, given);
  const Member member{tick, slot};
  const bool jumps = member.agent().options.position != options.position;
  const bool leaves = member.agent().options.active && !options.active;
  if (member.duty().arrived() && (jumps || leaves) && !member.kind().KeepsWatch()) {
    tick.squads.Replace(slot, {});
  } else if (member.duty().task.squad != kNoSquad &&
             (leaves || (jumps && !member.duty().arrived()))) {
    tick.squads.Enter(slot, Travelling{});
  }
  if (jumps || leaves) tick.squads.EndErrand(slot);
  tick.squads.Refit(slot, [&] { tick.roster.Update(slot, options); });
  if (tick.rides.contains(slot)) tick.roster.KeepSighted(slot);
  tick.review_due |= leaves;
}

absl::Status GiveOrder(Tick& tick, absl::Span<const AgentId> ids, Squad wanted) {
  const bool queue = std::exchange(wanted.order.how.queue, false);
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick.roster, ids));
  FLOWNAV_RETURN_IF_ERROR(CheckOrder(wanted.order));
  const std::vector<uint32_t> slots = SlotsOf(ids);
  if (slots.empty()) return absl::OkStatus();

  Vec2d sum;
  for (const uint32_t slot : slots) {
    sum = sum + tick.roster.PositionOf(slot);
    wanted.area += tick.roster.build(slot).area();
  }
  const Vec2d middle = sum * (1.0 / static_cast<double>(slots.size()));
  wanted.obstacles = DigestOfObstacles(tick, wanted);
  wanted.breach_costs = wanted.order.how.breach ? tick.obstacles.breach_digest() : 0;
  const uint32_t squad = tick.squads.Enlist(wanted);
  std::vector<uint32_t> told_again;
  for (const uint32_t slot : slots) {
    const Duty& duty = tick.squads.duty(slot);
    if (duty.task.squad == squad && !(queue && tick.squads.IsUnderWay(slot))) {
      tick.squads.DropQueue(slot);
      if (duty.settled()) told_again.push_back(slot);
      continue;
    }
    const Vec2d offset =
        wanted.order.how.keep_shape ? tick.roster.PositionOf(slot) - middle : Vec2d{};
    const Task task{squad, Narrow(offset)};
    queue ? tick.squads.Append(slot, task) : tick.squads.Replace(slot, task);
  }
  Repeat(tick, told_again);
  return absl::OkStatus();
}

absl::Status Halt(Tick& tick, absl::Span<const AgentId> ids, bool hold) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick.roster, ids));
  for (const uint32_t slot : SlotsOf(ids)) {
    tick.squads.Replace(slot, {});
    tick.squads.Enter(slot, Idle{.holding = hold});
    tick.roster.Stir(slot);
  }
  return absl::OkStatus();
}

// Lists the agents near `box` whose discs come within `reach` of the point that is `nearest` to
// their centres.
template <class Nearest>
void SelectAgents(const Roster& roster, Box box, CollisionGroups groups, double reach,
                  Nearest nearest, std::vector<AgentId>& ids) {
  ids.clear();
  roster.ForEachNear(box, [&](uint32_t slot) {
    const AgentOptions& agent = roster.agent(slot).options;
    const Vec2d apart = Widen(agent.position) - Widen(nearest(agent.position));
    const double within = reach + agent.radius;
    if (apart.Dot(apart) <= within * within && Interact(groups, agent.groups)) {
      ids.push_back(roster.IdOf(slot));
    }
  });
  internal::SortBySlot(ids);
}

}  // namespace

absl::Status CheckBlend(float blend) {
  if (blend >= 0 && blend <= 1) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("blend is ", blend, ", but must be from 0 to 1"));
}

void ReadAgentColumns(NavigationManager& world, AgentColumns columns, float blend) {
  ReadEachAgent(World::Of(world).tick, blend, [columns](size_t i, const AgentReading& agent) {
    const auto put = [i](float* points, Vec2 point) {
      if (points == nullptr) return;
      points[2 * i] = point.x;
      points[2 * i + 1] = point.y;
    };
    put(columns.positions, agent.position);
    put(columns.velocities, agent.velocity);
    put(columns.headings, agent.heading);
    if (columns.ids != nullptr) columns.ids[i] = agent.id.value;
    if (columns.states != nullptr) columns.states[i] = static_cast<uint32_t>(agent.state);
    if (columns.users != nullptr) columns.users[i] = agent.user;
    if (columns.active != nullptr) columns.active[i] = agent.active ? 1 : 0;
  });
}

}  // namespace internal

using internal::CheckAgentIds;
using internal::SlotOf;

absl::StatusOr<AgentId> Agents::Add(const AgentOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, AddAll({&options, 1}));
  return ids.front();
}

absl::StatusOr<std::vector<AgentId>> Agents::AddAll(absl::Span<const AgentOptions> options) {
  if (size() + options.size() > kMaxAgents) {
    return absl::ResourceExhaustedError(
        absl::StrCat("that would pass the limit of ", kMaxAgents, " agents"));
  }
  for (size_t i = 0; i < options.size(); ++i) {
    const absl::Status status = internal::CheckOptions(tick_.roster.grid(), options[i]);
    if (status.ok()) continue;
    if (options.size() == 1) return status;
    return internal::Within(absl::StrCat("new agent ", i), status);
  }
  std::vector<AgentId> ids;
  ids.reserve(options.size());
  for (const AgentOptions& one : options) {
    const uint32_t slot = tick_.roster.Add(one);
    tick_.squads.Admit(slot);
    ids.push_back(tick_.roster.IdOf(slot));
  }
  return ids;
}

absl::Status Agents::Update(AgentId id, const AgentOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {id}));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckOptions(tick_.roster.grid(), options));
  internal::ChangeAgent(tick_, SlotOf(id.value), options);
  return absl::OkStatus();
}

absl::Status Agents::Teleport(AgentId id, Vec2 position) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {id}));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckPosition(tick_.roster.grid(), position));
  AgentOptions options = internal::ShownOptions(tick_, SlotOf(id.value));
  options.position = position;
  tick_.rides.erase(SlotOf(id.value));
  return Update(id, options);
}

absl::Status Agents::SetActive(AgentId id, bool active) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {id}));
  AgentOptions options = internal::ShownOptions(tick_, SlotOf(id.value));
  return std::exchange(options.active, active) == active ? absl::OkStatus() : Update(id, options);
}

absl::Status Agents::SetSpeed(absl::Span<const AgentId> ids, float speed) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, ids));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckPositive("speed", speed));
  for (const AgentId id : ids) {
    AgentOptions options = internal::ShownOptions(tick_, SlotOf(id.value));
    if (std::exchange(options.speed, speed) != speed)
      internal::ChangeAgent(tick_, SlotOf(id.value), options);
  }
  return absl::OkStatus();
}

absl::Status Agents::Remove(AgentId id) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {id}));
  tick_.squads.Replace(SlotOf(id.value), {});
  tick_.roster.Remove(SlotOf(id.value));
  tick_.rides.erase(SlotOf(id.value));
  tick_.review_due = true;
  return absl::OkStatus();
}

absl::Status Agents::Move(absl::Span<const AgentId> ids, const Goal& goal,
                          const OrderOptions& how) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckGoal(goal, tick_.obstacles));
  return internal::GiveOrder(tick_, ids, {.order = {.goal = goal, .how = how}});
}

absl::Status Agents::Follow(absl::Span<const AgentId> ids, AgentId target,
                            const OrderOptions& how) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {target}));
  if (std::count(ids.begin(), ids.end(), target) > 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("agent ", target.value, " cannot follow itself"));
  }
  const AgentOptions& seen = tick_.roster.Find(target)->options;
  return internal::GiveOrder(tick_, ids,
                             {.order = {.target = target, .how = how},
                              .last_seen = seen.position,
                              .seen_radius = seen.radius});
}

absl::Status Agents::Stop(absl::Span<const AgentId> ids) {
  return internal::Halt(tick_, ids, false);
}
absl::Status Agents::Hold(absl::Span<const AgentId> ids) {
  return internal::Halt(tick_, ids, true);
}

absl::Status Agents::Face(absl::Span<const AgentId> ids, Vec2 toward) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, ids));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("the point to face", toward));
  for (const AgentId id : ids) {
    tick_.squads.duty(SlotOf(id.value)).facing = toward;
    tick_.roster.SetAwake(SlotOf(id.value), true);
  }
  return absl::OkStatus();
}

absl::Status Agents::HoldOnLink(absl::Span<const AgentId> ids, bool held) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, ids));
  for (const AgentId id : ids) {
    if (!held || tick_.rides.contains(SlotOf(id.value))) continue;
    return absl::FailedPreconditionError(absl::StrCat("agent ", id.value, " is not on a link"));
  }
  for (const AgentId id : ids) {
    const auto ride = tick_.rides.find(SlotOf(id.value));
    if (ride != tick_.rides.end()) ride->second.held = held;
  }
  return absl::OkStatus();
}

absl::Status Agents::SetPositions(absl::Span<const AgentId> ids, absl::Span<const Vec2> positions) {
  if (ids.size() != positions.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("there are ", ids.size(), " ids, but ", positions.size(), " positions"));
  }
  internal::Roster& roster = tick_.roster;
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(roster, ids));
  for (size_t i = 0; i < ids.size(); ++i) {
    FLOWNAV_RETURN_IF_ERROR(internal::CheckPosition(roster.grid(), positions[i]));
    if (roster.Find(ids[i])->options.external) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("agent ", ids[i].value, " is not external: teleport it instead"));
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    const uint32_t slot = SlotOf(ids[i].value);
    if (tick_.rides.contains(slot)) continue;
    const uint32_t node = roster.footing(slot).node;
    roster.MoveExternal(slot, positions[i]);
    // The game may have put it across a wall, where another place is the nearest to its goal.
    if (roster.footing(slot).node == node && !roster.footing(slot).trapped()) continue;
    tick_.squads.unbriefed().Set(slot, true);
    const internal::Duty& duty = tick_.squads.duty(slot);
    if (duty.stranded()) tick_.squads.squad(duty.task.squad).doubts_stranded = true;
  }
  return absl::OkStatus();
}

size_t Agents::size() const { return tick_.roster.size(); }

absl::StatusOr<AgentInfo> Agents::Get(AgentId id) const {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, {id}));
  const internal::Member member{tick_, SlotOf(id.value)};
  const auto* idle = std::get_if<internal::Idle>(&member.duty().phase);
  AgentInfo info{.options = internal::ShownOptions(tick_, member.slot),
                 .velocity = member.agent().velocity * tick_.roster.grid().cell_size,
                 .state = internal::StateOfAgent(member.agent(), member.duty()),
                 .holding = idle != nullptr && idle->holding,
                 .queued = static_cast<int>(member.duty().queue.size()),
                 .order = idle != nullptr ? std::nullopt : std::optional(member.squad().order)};
  if (const auto ride = tick_.rides.find(member.slot); ride != tick_.rides.end()) {
    info.velocity = internal::VelocityOfRider(member.agent(), ride->second);
    info.state = AgentState::kMoving;
    info.crossing = internal::CrossingOf(ride->second);
  }
  return info;
}

absl::Status Agents::ReadAll(AgentArrays& arrays, float blend) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckBlend(blend));
  const auto resize = [&](auto&... all) { (all.resize(size()), ...); };
  resize(arrays.ids, arrays.positions, arrays.velocities, arrays.headings, arrays.states,
         arrays.users, arrays.active);
  internal::ReadEachAgent(tick_, blend, [&](size_t i, const internal::AgentReading& agent) {
    arrays.ids[i] = agent.id;
    arrays.positions[i] = agent.position;
    arrays.velocities[i] = agent.velocity;
    arrays.headings[i] = agent.heading;
    arrays.states[i] = agent.state;
    arrays.users[i] = agent.user;
    arrays.active[i] = agent.active ? 1 : 0;
  });
  return absl::OkStatus();
}

absl::Span<const AgentEvent> Agents::events() const { return tick_.events; }

absl::Status Agents::InCircle(Vec2 center, float radius, std::vector<AgentId>& ids,
                              CollisionGroups groups) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("the centre", center));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckNotNegative("radius", radius));
  const Box box{center - Vec2{radius, radius}, center + Vec2{radius, radius}};
  internal::SelectAgents(
      tick_.roster, box, groups, radius, [&](Vec2) { return center; }, ids);
  return absl::OkStatus();
}

absl::Status Agents::InBox(Box box, std::vector<AgentId>& ids, CollisionGroups groups) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckBox(box));
  box = internal::Ordered(box);
  const auto nearest = [&](Vec2 at) {
    return Vec2{std::clamp(at.x, box.low.x, box.high.x), std::clamp(at.y, box.low.y, box.high.y)};
  };
  internal::SelectAgents(tick_.roster, box, groups, 0, nearest, ids);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<AgentId>> Agents::InCircle(Vec2 center, float radius,
                                                      CollisionGroups groups) const {
  std::vector<AgentId> ids;
  FLOWNAV_RETURN_IF_ERROR(InCircle(center, radius, ids, groups));
  return ids;
}

absl::StatusOr<std::vector<AgentId>> Agents::InBox(Box box, CollisionGroups groups) const {
  std::vector<AgentId> ids;
  FLOWNAV_RETURN_IF_ERROR(InBox(box, ids, groups));
  return ids;
}

absl::Status Agents::Nearest(absl::Span<const AgentId> ids, float radius,
                             std::vector<AgentId>& found, const NearestOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckAgentIds(tick_.roster, ids));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckNotNegative("radius", radius));
  if (options.needs_line > LinePurpose::kBullets) {
    return absl::InvalidArgumentError("needs_line must be for sight or for bullets");
  }
  finder_.Find(ids, radius, options, found);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<AgentId>> Agents::Nearest(absl::Span<const AgentId> ids, float radius,
                                                     const NearestOptions& options) {
  std::vector<AgentId> found;
  FLOWNAV_RETURN_IF_ERROR(Nearest(ids, radius, found, options));
  return found;
}

absl::StatusOr<std::vector<Vec2>> Agents::FreeSpots(Vec2 position, float radius, int64_t count,
                                                    uint8_t profile) {
  const GridGeometry& grid = tick_.roster.grid();
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("position", position));
  if (!grid.CellAt(position)) {
    return absl::OutOfRangeError(
        absl::StrFormat("the position (%g, %g) is off the grid", position.x, position.y));
  }
  FLOWNAV_RETURN_IF_ERROR(internal::CheckPositive("radius", radius));
  FLOWNAV_RETURN_IF_ERROR(internal::UnitSize::ForRadius(radius, grid.cell_size).status());
  if (count < 0 || count > kMaxAgents) {
    return absl::InvalidArgumentError(
        absl::StrCat("count is ", count, ", but must be from 0 to ", kMaxAgents));
  }
  return internal::FindFreeSpots(tick_.roster, tick_.cache, position, radius,
                                 static_cast<size_t>(count), profile);
}

}  // namespace flownav
