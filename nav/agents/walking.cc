// The phase in which each agent chooses its own move.
#include <algorithm>
#include <variant>

#include "nav/agents/motion.h"
#include "nav/agents/reach.h"

namespace flownav::internal {
namespace {

// Toward its own place, or along with its blob. The front of a blob goes slower than its back,
// and not at all at its due edge, so that it cannot run on or tear open if the back is held up.
Vec2 DriftOf(const Agent& agent, const Order& order) {
  const Vec2 to_goal = order.anchor - agent.position;
  if (order.keep_shape && agent.state == AgentState::kArrived) {
    return (to_goal + agent.task.offset) * 8;
  }
  if (!IsInBlob(agent, order)) return {};
  const float radius = std::max(BlobRadius(order.settled_area), agent.radius);
  return order.drift + to_goal * (Length(order.drift) / radius);
}

}  // namespace

// The kernel moves those that it can, and the rest are steered one by one.
void Motion::SteerPack(uint32_t first, float dt, Batch& batch) {
  const uint32_t members = (1u << std::min<size_t>(kPackSize, slots_.size() - first)) - 1;
  const Plan* plans = &plans_[first];
  uint32_t awake = 0;
  uint32_t plain = 0;
  for (uint32_t i = 0; i < kPackSize; ++i) {
    awake |= uint32_t{plans[i].awake} << i;
    plain |= uint32_t{plans[i].plain} << i;
    at_[first + i] = plans[i].base;
  }
  awake &= members;
  plain &= members;
  Pack& pack = packs_[first / kPackSize];
  PerMember<Bins::Found> found;
  kernel_.find_for_pack(bins_, first, awake, found, pack);
  if (std::ranges::max(pack.count) > kMostNeighbours || !roster_.AllPushEachOther()) {
    ForEachBit(awake, [&](uint32_t i) {
      pack.count[i] = NarrowDown(roster_, bins_, first + i, plans[i].base, found[i], pack.count[i]);
    });
  }
  kernel_.fill_pack(found, first, pack);
  pack.loose = kernel_.march(stage(), first, plain & ~BesideJammed(first, plain), dt);
  ForEachBit(awake & ~pack.loose, [&](uint32_t i) {
    ExpectAfter(first + i);
    if (!Steer(first + i, dt, false)) batch.deferred.push_back(first + i);
  });
}

bool Motion::Steer(uint32_t place, float dt, bool may_solve) {
  const Body& body = bodies_[place];
  Plan& plan = plans_[place];
  Pack& pack = packs_[place / kPackSize];
  plan.plain = false;
  Bins::Found found;
  uint32_t count = 0;
  ForEachContact(place, [&](Contact contact) { found[count++] = contact.place; });
  if (!DropOpposed(place, found, count, may_solve)) return false;
  Neighbourhood near;
  near.Gather(bodies_, place, body.position, found, count);
  if (plan.trapped) {
    Escape(place, dt);
  } else if (body.stance != Stance::kMoving) {
    Stand(place, dt, near);
  } else if (!Walk(place, dt, near, may_solve)) {
    return false;
  }
  near.Enter(place, pack);
  plan.hemmed = near.obstacles() != 0;
  const bool loose = body.stance == Stance::kMoving && plan.clear && !plan.trapped && !plan.hemmed;
  pack.loose |= uint32_t{loose} << place % kPackSize;
  return true;
}

// A fast agent takes several strides and looks again after each, at no cost to anyone else.
bool Motion::Walk(uint32_t place, float dt, Neighbourhood& near, bool may_solve) {
  const Body& body = bodies_[place];
  Agent& agent = roster_.agent(body.slot);
  Plan& plan = plans_[place];
  const Walls walls = WallsFor(agent);
  const Steering steering(agent, body, near);
  const float stride = StrideOf(agent);
  const bool stops = agent.acceleration == 0 || !roster_.HasQueue(body.slot);

  Helm helm{agent.drive, agent.heading, agent.side, agent.rebuffed, agent.hit};
  const Aim* aim = &aims_[body.slot];
  std::optional<Aim> again;
  Vec2 position = body.position;
  float top_speed = plan.top_speed;
  bool clear = plan.clear;
  bool reached = false;
  int strides = 1;
  std::vector<Turn>& turns = batches_[place / kBatchSize].turns;
  const size_t earlier_turns = turns.size();
  for (float left = dt;; ++strides) {
    const float time = top_speed * left <= stride ? left : stride / top_speed;
    Vec2 way = steering.ChooseWay(*aim, helm);
    const bool skirting = std::abs(helm.side) == kSideMemory;
    if (skirting && IsResting(agent)) way = {};
    if (!clear && way != Vec2{}) {
      // Along a wall it keeps its pace, unless it is nearly head on.
      const float length = std::min(top_speed * time, aim->room);
      const Vec2 slid = walls.Slide(position, way * length) - position;
      if (skirting && Dot(slid, way) < 0.5f * length) {
        // A detour that runs into a wall tries the other way.
        TurnBack(helm.side, helm.rebuffed);
        way = {};
      } else if (Length(slid) > 0.1f * length && Dot(slid, way) < 0.98f * length) {
        way = Unit(slid);
      }
    }
    const float speed = std::min(top_speed, aim->room / time);
    Vec2 drive = way * speed;
    if (agent.acceleration > 0 || agent.turn_rate > 0) {
      drive = Limit(steering.Drive(drive, stops ? aim->room : kInfinity, time, helm), top_speed);
    }
    const Vec2 move = steering.Brake(drive * time, time);
    const Vec2 next = clear ? position + move : walls.Slide(position, move);
    helm.drive = clear ? move * (1 / time) : Limit(move, Length(next - position)) * (1 / time);
    reached = aim->last_leg && Length(aim->want * aim->room - move) <= kRest * agent.radius;
    const bool halted = next == position;
    position = next;
    left -= time;
    if (left <= 0 || reached || halted || strides == kMostStrides) break;

    again = may_solve ? pilot_.Ask(body.slot, position) : pilot_.Peek(body.slot, position);
    PerMember<Bins::Found> found;
    uint32_t count = kernel_.find_near(bins_, {position, body.radius}, place, found);
    count = NarrowDown(roster_, bins_, place, position, found[0], count);
    if (!again || !DropOpposed(place, found[0], count, may_solve)) {
      turns.resize(earlier_turns);
      return false;
    }
    if (keeps_turns_) turns.push_back({place, position});
    aim = &*again;
    const Walls::Probe probe = walls.Look(position, (kShove + 1) * stride);
    top_speed = std::min(agent.speed / probe.cost, plan.top_speed);  // Roads count from the next.
    clear = probe.clear;
    near.Gather(bodies_, place, position, found[0], count);
  }

  if (strides > 1) {
    plan.base = position;
    plan.most = std::min((kShove - 1) * top_speed * dt, stride);
    plan.clear = clear;
    aims_[body.slot] = *aim;
  }
  plan.reached = reached;
  at_[place] = position;
  agent.drive = helm.drive;
  agent.heading = helm.heading;
  agent.side = helm.side;
  agent.rebuffed = helm.rebuffed;
  agent.hit = helm.hit;
  return true;
}

void Motion::Stand(uint32_t place, float dt, const Neighbourhood& near) {
  const Body& body = bodies_[place];
  Agent& agent = roster_.agent(body.slot);
  Plan& plan = plans_[place];
  const Steering steering(agent, body, near);
  const float top_speed = std::min(plan.top_speed, StrideOf(agent) / dt);

  Vec2 move;
  if (agent.acceleration > 0 && agent.drive != Vec2{}) {
    Helm helm{agent.drive, agent.heading, 0, false, 0};
    agent.drive = Limit(steering.Drive({}, kInfinity, dt, helm), top_speed);
    move = steering.Brake(agent.drive * dt, dt);
  } else {
    agent.drive = {};
  }
  if (body.stance == Stance::kIdle && move == Vec2{}) {
    for (uint32_t i = 0; i < near.size(); ++i) {
      plan.watchful |= near[i].body.want != Vec2{} && near[i].share > 0;
    }
    const Order* order = agent.settled() ? &roster_.order(agent.task.order) : nullptr;
    const bool retreating = order != nullptr && order->goal.parts().size() == 1 &&
                            std::holds_alternative<GoalRetreat>(order->goal.parts()[0].place);
    if (plan.watchful) move = steering.MakeWay(retreating) * (kAside * top_speed * dt);
    if (move == Vec2{} && order != nullptr && order->filling > 0) {
      Vec2 drift = DriftOf(agent, *order);
      if (agent.turn_rate > 0) drift = agent.heading * Positive(Dot(drift, agent.heading));
      move = steering.Brake(Limit(drift * kDrift, top_speed) * dt, dt);
    }
  }
  if (move == Vec2{}) return;
  at_[place] = MoveWithinWalls(place, body.position, move);
}

// Toward the nearest place with room. Only a centre that is inside a wall may pass through one.
void Motion::Escape(uint32_t place, float dt) {
  const Body& body = bodies_[place];
  Agent& agent = roster_.agent(body.slot);
  Ground& ground = pilot_.GroundOf(body.slot);
  const Cell cell = *profiles_.geometry().CellAt(body.position);
  const std::optional<Cell> node = ground.NodeAt(body.position);
  const std::vector<Cell> nearest =
      node ? std::vector{*node} : ground.regions().Search({.from = ground.ToNodes(body.position)});
  agent.drive = {};
  plans_[place].reached = nearest.empty();
  if (nearest.empty()) return;
  const float length = std::min(plans_[place].top_speed * dt, StrideOf(agent));
  const Vec2 move = Limit(ground.CenterOf(nearest.front()) - body.position, length);
  const Walls walls = WallsFor(agent);
  if (ground.grid().IsBlocked(cell)) {
    at_[place] = body.position + move;
  } else {
    // One that is only grazed must not get in deeper on its way.
    at_[place] = walls.Buries(body.position) ? walls.Creep(body.position, move)
                                             : walls.Slide(body.position, move);
  }
}

}  // namespace flownav::internal
