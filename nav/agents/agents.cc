// The public face of a Crowd. Each call checks everything before it changes anything.
#include "flownav/agents.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "nav/agents/agent_checks.h"
#include "nav/agents/crowd.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/grid/checks.h"
#include "profiles/within.h"

namespace flownav {
namespace {

using internal::Agent;
using internal::Crowd;
using internal::Order;
using internal::Roster;
using internal::SlotOf;

absl::Status CheckIds(const Roster& roster, absl::Span<const AgentId> ids) {
  for (const AgentId id : ids) {
    if (roster.Find(id) == nullptr) return internal::StaleIdError("agent", id.value);
  }
  return absl::OkStatus();
}

// In rising order, so that the order in which a game lists a selection cannot matter.
std::vector<uint32_t> SlotsOf(absl::Span<const AgentId> ids) {
  std::vector<uint32_t> slots;
  slots.reserve(ids.size());
  for (const AgentId id : ids) slots.push_back(SlotOf(id.value));
  internal::SortUnique(slots);
  return slots;
}

void Apply(Crowd& crowd, uint32_t slot, const AgentOptions& options) {
  Roster& roster = crowd.roster();
  Agent& agent = roster.agent(slot);
  const bool jumps = agent.position != options.position;
  if (agent.state == AgentState::kArrived && jumps) {
    const Order& order = roster.order(agent.task.order);
    if (!order.ranged() && !order.follows()) roster.Replace(slot, {});
  }
  if (jumps && (agent.moving() || agent.state == AgentState::kUnreachable)) roster.Resume(slot);
  if (agent.settled()) {
    double& area = roster.order(agent.task.order).settled_area;
    const float after = internal::kPi * options.radius * options.radius;
    area = std::max(0.0, area + (after - internal::AreaOf(agent)));
  }
  if (jumps) {
    agent.position = agent.previous = options.position;
    agent.velocity = agent.drive = {};
  }
  agent.radius = options.radius;
  agent.speed = options.speed;
  if (agent.heading != options.heading) {
    agent.heading = internal::BearingOf({}, options.heading).direction;
  }
  agent.acceleration = options.acceleration.value_or(0);
  agent.turn_rate = options.turn_rate.value_or(0);
  agent.profile = options.profile;
  agent.priority = options.priority;
  agent.team = options.team;
  agent.external = options.external;
  agent.user = options.user;
  roster.SetGroups(slot, {options.groups, options.push_groups});
  roster.Rebrief(slot);
  crowd.Stir(slot);
}

absl::Status Give(Crowd& crowd, absl::Span<const AgentId> ids, Order order,
                  const OrderOptions& how) {
  Roster& roster = crowd.roster();
  FLOWNAV_RETURN_IF_ERROR(CheckIds(roster, ids));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckNotNegative("range", how.range.value_or(0)));
  order.range = how.range.value_or(-1);
  order.keep_shape = how.keep_shape;
  FLOWNAV_RETURN_IF_ERROR(internal::CheckOrder(order));
  const std::vector<uint32_t> slots = SlotsOf(ids);
  if (slots.empty()) return absl::OkStatus();

  double x = 0;
  double y = 0;
  for (const uint32_t slot : slots) {
    x += roster.agent(slot).position.x;
    y += roster.agent(slot).position.y;
    order.crowd_area += internal::AreaOf(roster.agent(slot));
  }
  const auto count = static_cast<double>(slots.size());
  const Vec2 middle{static_cast<float>(x / count), static_cast<float>(y / count)};
  const uint32_t index = roster.Enlist(order);
  for (const uint32_t slot : slots) {
    const internal::Assignment task{index,
                                    how.keep_shape ? roster.agent(slot).position - middle : Vec2{}};
    how.queue ? roster.Append(slot, task) : roster.Replace(slot, task);
  }
  return absl::OkStatus();
}

absl::Status Halt(Crowd& crowd, absl::Span<const AgentId> ids, bool hold) {
  FLOWNAV_RETURN_IF_ERROR(CheckIds(crowd.roster(), ids));
  for (const uint32_t slot : SlotsOf(ids)) {
    crowd.roster().Replace(slot, {});
    crowd.roster().agent(slot).holding = hold;
    crowd.Stir(slot);
  }
  return absl::OkStatus();
}

// The agents for which `touches(agent)` holds, among those near a box.
template <class Touches>
std::vector<AgentId> Select(const Crowd& crowd, Box box, CollisionGroups groups, Touches touches) {
  const Roster& roster = crowd.roster();
  std::vector<uint32_t> slots;
  roster.ForEachNear(box, [&](uint32_t slot) {
    if (touches(roster.agent(slot)) && Interact(groups, roster.state().groups[slot].seen))
      slots.push_back(slot);
  });
  std::sort(slots.begin(), slots.end());
  std::vector<AgentId> ids(slots.size());
  std::transform(slots.begin(), slots.end(), ids.begin(),
                 [&](uint32_t slot) { return roster.IdOf(slot); });
  return ids;
}

bool AreWithin(Vec2 a, Vec2 b, double distance) {
  const double x = double{a.x} - b.x;
  const double y = double{a.y} - b.y;
  return x * x + y * y <= distance * distance;
}

}  // namespace

absl::StatusOr<AgentId> Agents::Add(const AgentOptions& options) {
  const absl::StatusOr<std::vector<AgentId>> ids = AddAll({&options, 1});
  if (!ids.ok()) return ids.status();
  return ids->front();
}

absl::StatusOr<std::vector<AgentId>> Agents::AddAll(absl::Span<const AgentOptions> options) {
  if (size() + options.size() > kMaxAgents) {
    return absl::ResourceExhaustedError(
        absl::StrCat("that would pass the limit of ", kMaxAgents, " agents"));
  }
  for (size_t i = 0; i < options.size(); ++i) {
    const absl::Status status = internal::CheckAgent(crowd_.grid(), options[i]);
    if (status.ok()) continue;
    if (options.size() == 1) return status;
    return internal::Within(absl::StrCat("new agent ", i), status);
  }
  std::vector<AgentId> ids;
  ids.reserve(options.size());
  for (const AgentOptions& one : options) {
    const uint32_t slot = crowd_.roster().Add();
    Apply(crowd_, slot, one);
    ids.push_back(crowd_.roster().IdOf(slot));
  }
  return ids;
}

absl::Status Agents::Update(AgentId id, const AgentOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckIds(crowd_.roster(), {id}));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckAgent(crowd_.grid(), options));
  Apply(crowd_, SlotOf(id.value), options);
  return absl::OkStatus();
}

absl::Status Agents::Teleport(AgentId id, Vec2 position) {
  absl::StatusOr<AgentInfo> info = Get(id);
  if (!info.ok()) return info.status();
  info->options.position = position;
  return Update(id, info->options);
}

absl::Status Agents::Remove(AgentId id) {
  FLOWNAV_RETURN_IF_ERROR(CheckIds(crowd_.roster(), {id}));
  crowd_.Remove(SlotOf(id.value));
  return absl::OkStatus();
}

absl::Status Agents::Move(absl::Span<const AgentId> ids, const Goal& goal,
                          const OrderOptions& how) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckGoal(goal, crowd_.obstacles()));
  Order order;
  order.goal = goal;
  return Give(crowd_, ids, std::move(order), how);
}

absl::Status Agents::Follow(absl::Span<const AgentId> ids, AgentId target,
                            const OrderOptions& how) {
  FLOWNAV_RETURN_IF_ERROR(CheckIds(crowd_.roster(), {target}));
  if (std::count(ids.begin(), ids.end(), target) > 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("agent ", target.value, " cannot follow itself"));
  }
  Order order;
  order.target = target;
  order.anchor = crowd_.roster().Find(target)->position;
  return Give(crowd_, ids, std::move(order), how);
}

absl::Status Agents::Stop(absl::Span<const AgentId> ids) { return Halt(crowd_, ids, false); }
absl::Status Agents::Hold(absl::Span<const AgentId> ids) { return Halt(crowd_, ids, true); }

absl::Status Agents::SetPositions(absl::Span<const AgentId> ids, absl::Span<const Vec2> positions) {
  if (ids.size() != positions.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("there are ", ids.size(), " ids, but ", positions.size(), " positions"));
  }
  Roster& roster = crowd_.roster();
  FLOWNAV_RETURN_IF_ERROR(CheckIds(roster, ids));
  for (size_t i = 0; i < ids.size(); ++i) {
    FLOWNAV_RETURN_IF_ERROR(internal::CheckPosition(crowd_.grid(), positions[i]));
    if (roster.Find(ids[i])->external) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("agent ", ids[i].value, " is not external: teleport it instead"));
  }
  for (size_t i = 0; i < ids.size(); ++i) crowd_.MoveExternal(SlotOf(ids[i].value), positions[i]);
  return absl::OkStatus();
}

size_t Agents::size() const { return crowd_.roster().size(); }

absl::StatusOr<AgentInfo> Agents::Get(AgentId id) const {
  FLOWNAV_RETURN_IF_ERROR(CheckIds(crowd_.roster(), {id}));
  const Agent& agent = *crowd_.roster().Find(id);
  const auto& queues = crowd_.state().queues;
  const auto queue = queues.find(SlotOf(id.value));
  AgentOptions options = internal::OptionsOf(agent);
  options.groups = crowd_.state().groups[SlotOf(id.value)].seen;
  options.push_groups = crowd_.state().groups[SlotOf(id.value)].pushed;
  return AgentInfo{options, agent.velocity, agent.state, agent.holding,
                   queue == queues.end() ? 0 : static_cast<int>(queue->second.size())};
}

absl::Status Agents::ReadAll(AgentArrays& arrays, float blend) const {
  if (!(blend >= 0 && blend <= 1)) {
    return absl::InvalidArgumentError(
        absl::StrCat("blend is ", blend, ", but must be from 0 to 1"));
  }
  const auto resize = [&](auto&... all) { (all.resize(size()), ...); };
  resize(arrays.ids, arrays.positions, arrays.velocities, arrays.headings, arrays.states,
         arrays.users);
  size_t i = 0;
  for (uint32_t slot = 0; slot < crowd_.state().agents.size(); ++slot) {
    const Agent& agent = crowd_.roster().agent(slot);
    if (!agent.alive) continue;
    arrays.ids[i] = crowd_.roster().IdOf(slot);
    arrays.positions[i] =
        blend == 1 ? agent.position : agent.previous + (agent.position - agent.previous) * blend;
    arrays.velocities[i] = agent.velocity;
    arrays.headings[i] = agent.heading;
    arrays.states[i] = agent.state;
    arrays.users[i++] = agent.user;
  }
  return absl::OkStatus();
}

absl::Span<const AgentEvent> Agents::events() const { return crowd_.events(); }

absl::StatusOr<std::vector<AgentId>> Agents::InCircle(Vec2 center, float radius,
                                                      CollisionGroups groups) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("the centre", center));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckNotNegative("radius", radius));
  return Select(crowd_, {center - Vec2{radius, radius}, center + Vec2{radius, radius}}, groups,
                [&](const Agent& agent) {
                  return AreWithin(agent.position, center, double{radius} + agent.radius);
                });
}

absl::StatusOr<std::vector<AgentId>> Agents::InBox(Box box, CollisionGroups groups) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckBox(box));
  box = internal::Ordered(box);
  return Select(crowd_, box, groups, [&](const Agent& agent) {
    const Vec2 nearest{std::clamp(agent.position.x, box.low.x, box.high.x),
                       std::clamp(agent.position.y, box.low.y, box.high.y)};
    return AreWithin(agent.position, nearest, agent.radius);
  });
}

}  // namespace flownav
