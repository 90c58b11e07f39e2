#include "nav/agents/pilot.h"

#include <hwy/base.h>

#include <algorithm>
#include <variant>

#include "nav/agents/reach.h"
#include "nav/agents/tuning.h"
#include "nav/agents/walls.h"
#include "nav/fields/line.h"

namespace flownav::internal {

void Pilot::BeginSubstep(bool world_changed, float dt) {
  dt_ = dt;
  if (world_changed) {
    ++epoch_;
    cache_.SyncGrounds();
  }
  guides_.resize(roster_.state().agents.size());
  wanted_.reserve(guides_.size());
  routes_.BeginSubstep(world_changed);
}

void Pilot::Prepare(uint32_t slot) {
  if (IsPrepared(slot)) return;
  const Agent& agent = roster_.agent(slot);
  const UnitSize size = *UnitSize::ForRadius(agent.radius, profiles_.geometry().cell_size);
  guides_[slot] = {};
  guides_[slot].briefing = roster_.briefing(slot);
  guides_[slot].ground = &cache_.GroundFor(agent.profile, size);
}

void Pilot::Prefetch(absl::Span<const uint32_t> slots) {
  wanted_.clear();
  for (const uint32_t slot : slots) {
    const Agent& agent = roster_.agent(slot);
    const Order& order = roster_.order(agent.task.order);
    const Guide& guide = guides_[slot];
    Prepare(slot);
    // A follower may need no field at all, and the nearest goal is found from the real one.
    if (order.follows() || guide.nearest != kNoNode) continue;
    const bool known = guide.route != nullptr && guide.substep + 1 >= routes_.substep();
    Route& route = known ? *guide.route : routes_.Of(agent, order, guide.ground->size());
    const auto nodes = NodesNear(profiles_.geometry(), guide.ground->size(), agent.position);
    if (!nodes.empty()) wanted_.emplace_back(&route, nodes.front());
  }
  routes_.Prefetch(wanted_);
}

bool Pilot::IsOnNode(const Guide& guide, Vec2 position) {
  const Vec2 off = position - guide.center;
  return guide.node.x >= 0 && std::max(std::abs(off.x), std::abs(off.y)) < guide.inside;
}

void Pilot::March(const Guide& guide, Vec2 position, Aim& aim) {
  aim.want = guide.direction;
  aim.cost = Positive(guide.cost - Dot(aim.want, position - guide.center) * guide.terrain);
  aim.open_cost = guide.roomy ? guide.terrain : 0;
  aim.nearest = guide.nearest;
  aim.route = guide.route;
  if (!guide.has_point) return;
  // A field is flat within a few degrees of an axis, and the goal itself is the better mark. Beside
  // a wall it is not: it could pull the disc onto the wrong side of a corner.
  const Vec2 to = guide.point - position;
  aim.room = Length(to);
  aim.end = guide.point;
  if (guide.roomy && Dot(aim.want, to) > kSnap * aim.room) aim.want = to * (1 / aim.room);
}

bool Pilot::Recall(uint32_t slot, Vec2 position, Aim& aim) {
  Guide& guide = guides_[slot];
  const bool current = guide.epoch == epoch_ && guide.substep + 1 == routes_.substep();
  if (!current || !guide.marching || !IsPrepared(slot) || !IsOnNode(guide, position)) return false;
  guide.route->Use(guide.substep = routes_.substep());
  March(guide, position, aim);
  return true;
}

std::optional<Aim> Pilot::Find(uint32_t slot, Vec2 position, bool may_solve) {
  if (may_solve) Prepare(slot);
  if (!IsPrepared(slot)) return std::nullopt;
  Guide& guide = guides_[slot];
  const bool lapsed = guide.substep + 1 < routes_.substep();
  if (lapsed || guide.epoch != epoch_) {
    // A way to the real goal may have opened.
    if (lapsed || guide.nearest != kNoNode) guide.route = nullptr;
    // Most edits lie beyond what most fields have solved.
    const bool holds = guide.route != nullptr && guide.state == SampleState::kMoving &&
                       guide.version == guide.route->field().version();
    if (!holds) guide.node = {-1, -1};
  }
  if (std::exchange(guide.epoch, epoch_) != epoch_) guide.line = ~uint64_t{0};

  const Agent& agent = roster_.agent(slot);
  const Order& order = roster_.order(agent.task.order);
  const bool by_gap = order.follows() || order.ranged();
  const Bearing gap =
      by_gap ? GapToGoal(roster_, obstacles_, profiles_.geometry(), agent, position) : Bearing{};
  // Aim a little past the range, so that rounding cannot leave it just outside.
  float to_range = std::max(0.f, gap.distance - std::max(order.range, 0.f) + agent.radius / 50);
  if (order.follows() && order.ranged()) {
    to_range += Positive(Dot(roster_.Find(order.target)->velocity, gap.direction)) * dt_;
  }
  if (order.follows() && (gap.distance < agent.radius / 2 ||
                          IsStraightBest(slot, position, roster_.Find(order.target)->position))) {
    return Aim{.want = gap.direction, .cost = to_range, .room = to_range, .last_leg = true};
  }

  std::optional<Aim> aim = ByField(slot, position, may_solve);
  if (!aim) return std::nullopt;
  if (order.ranged() && !order.follows() && aim->nearest == kNoNode) {
    if (aim->in_goal || aim->last_leg) {
      aim->want = gap.direction;
      aim->cost = aim->room = to_range;
      aim->last_leg = true;
    } else {
      aim->cost += to_range;  // So that it keeps falling across the edge of the goal's nodes.
    }
  }
  if (order.ranged()) aim->room = std::min(aim->room, to_range);
  if (order.keep_shape && aim->nearest == kNoNode) {
    const Vec2 place = *CenterOf(order.goal.parts()[0]) + agent.task.offset;
    const float by_goal = aim->cost +
                          (Length(agent.task.offset) + 2 * agent.radius) * guide.terrain +
                          2 * profiles_.geometry().cell_size * guide.terrain;
    if (LineTo(slot, position, place) <= by_goal) return ToPoint(agent, position, place);
  }
  return aim;
}

std::optional<Aim> Pilot::ByField(uint32_t slot, Vec2 position, bool may_solve) {
  Guide& guide = guides_[slot];
  bool stands = IsOnNode(guide, position);
  if (stands) {
    guide.route->Use(guide.substep = routes_.substep());
  } else {
    for (const Cell node : NodesNear(profiles_.geometry(), guide.ground->size(), position)) {
      if (!Learn(slot, node, may_solve)) return std::nullopt;
      stands = guide.state != SampleState::kBlocked;
      if (stands) break;
    }
  }
  if (!stands) return FromBeside(slot, position, may_solve);

  const Agent& agent = roster_.agent(slot);
  const bool in_goal = guide.state == SampleState::kArrived;
  Aim aim;
  const float next_door = 1.5f * profiles_.geometry().cell_size * guide.terrain;
  if (in_goal || (guide.has_point && guide.cost < next_door)) {
    const bool alone = roster_.members(agent.task.order).size() == 1;
    const bool to_point = guide.has_point && !(guide.for_groups && alone);
    aim = ToPoint(agent, position, to_point ? guide.point : guide.center);
    aim.cost = to_point ? aim.cost * guide.terrain : 0;
  } else {
    March(guide, position, aim);
    const Order& order = roster_.order(agent.task.order);
    guide.marching = !order.follows() && !order.ranged() && !order.keep_shape;
  }
  aim.in_goal = in_goal;
  aim.nearest = guide.nearest;
  aim.route = guide.route;
  return aim;
}

// A disc can round a corner through a cell where its square would not fit. It then makes for the
// best node whose square covers that cell.
std::optional<Aim> Pilot::FromBeside(uint32_t slot, Vec2 position, bool may_solve) {
  const Guide& guide = guides_[slot];
  const std::optional<Cell> cell = profiles_.geometry().CellAt(position);
  if (!cell) return Aim{};
  const UnitSize size = guide.ground->size();
  const CellRect nodes = Intersection(size.NodesOver(RectOf(*cell)), Grown(RectOf(*cell), 2));
  Aim best{.cost = kInfinity};
  bool known = true;
  ForEachCell(Intersection(nodes, profiles_.geometry().bounds()), [&](Cell node) {
    known = known && Learn(slot, node, may_solve);
    if (!known || guide.state == SampleState::kBlocked) return;
    // The last stretch counts for more, so that it does not cut past the wall that it is beside.
    const Bearing to = BearingOf(position, guide.center);
    const float cost = guide.cost + 1.5f * to.distance * guide.terrain;
    if (cost >= best.cost) return;
    best = {.want = to.direction, .cost = cost, .nearest = guide.nearest, .route = guide.route};
  });
  if (!known) return std::nullopt;
  if (best.cost < kInfinity) return best;
  const std::optional<Vec2> way_out = WayOutOf(*guide.ground, *cell);
  if (!way_out) return Aim{.cost = kNoRoom, .room = 0, .last_leg = true, .nearest = kNowhere};
  return Aim{.want = BearingOf(position, *way_out).direction, .cost = kNoRoom};
}

bool Pilot::Learn(uint32_t slot, Cell node, bool may_solve) {
  Guide& guide = guides_[slot];
  if (guide.route != nullptr) {
    guide.route->Use(guide.substep = routes_.substep());
    if (guide.node == node) return true;
  }
  std::optional<NodeAnswer> answer;
  if (guide.route != nullptr) answer = guide.route->field().Peek(node);
  const Agent& agent = roster_.agent(slot);
  const Order& order = roster_.order(agent.task.order);
  if (!answer || answer->state == SampleState::kUnreachable) {
    if (!may_solve) return false;
    if (guide.route != nullptr) answer = routes_.Ask(*guide.route, node);
  }
  if (!answer || answer->state == SampleState::kUnreachable) {
    guide.route = &routes_.Of(agent, order, guide.ground->size());
    guide.substep = routes_.substep();
    guide.nearest = kNoNode;
    answer = routes_.Ask(*guide.route, node);
    if (answer->state == SampleState::kUnreachable) {
      const auto [nearest, route] = routes_.Nearest(*guide.route, node);
      guide.route = route;
      guide.nearest = KeyOf(nearest);
      answer = routes_.Ask(*route, node);
    }
  }

  guide.node = node;
  guide.state = answer->state;

  guide.inside = 0;
  guide.marching = false;
  if (guide.state == SampleState::kBlocked) return true;
  Field& field = guide.route->field();
  guide.version = field.version();
  const float per_distance = profiles_.geometry().cell_size / kDistancePerCell;
  const bool arrived = guide.state == SampleState::kArrived;
  guide.cost = (answer->distance - field.cells().least_start()) * per_distance;

  guide.center = guide.ground->CenterOf(node);
  guide.inside = profiles_.geometry().cell_size * 0.499f -
                 (std::abs(guide.center.x) + std::abs(guide.center.y)) * 0x1p-22f;
  ReadTerrain(guide, *answer);

  // A point that has room is walked to exactly. A group in an area goes on to its middle, so that
  // those behind can get in. The field's goal is that of whoever asked first, and could have -0
  // where ours has 0; adding zero removes that.
  const int part = arrived ? answer->part : 0;
  const auto& place = field.goal().parts()[part].place;
  guide.has_point = false;
  guide.for_groups = std::holds_alternative<GoalArea>(place);
  if (const auto* point = std::get_if<GoalPoint>(&place)) {
    guide.has_point = (arrived || field.goal().parts().size() == 1) && field.cells().IsExact(part);
    guide.point = point->position + Vec2{};
  } else if (guide.for_groups && arrived) {
    const std::optional<Vec2> middle = GatheringPoint(field.goal().parts()[part], guide.center);
    guide.has_point = middle && LineTo(slot, guide.center, *middle) < kInfinity;
    guide.point = middle.value_or(Vec2{}) + Vec2{};
  }
  return true;
}

// A field's steps go from centre to centre, and a diagonal one pays nothing for the two cells that
// it passes between. An agent is seldom on a centre, so it goes by the cheaper of those two.
void Pilot::ReadTerrain(Guide& guide, const NodeAnswer& answer) const {
  const Grid& grid = guide.ground->grid();
  guide.terrain = grid.Cost(guide.node);
  guide.direction = answer.state == SampleState::kMoving ? answer.heading.Direction() : Vec2{};
  guide.roomy = answer.roomy;
  if (answer.state != SampleState::kMoving || answer.level) return;
  const auto cost = [&](Cell step) { return grid.Cost(guide.node + step); };
  for (const Cell step : kBlockSteps) guide.roomy &= cost(step) <= guide.terrain;
  const auto [forward, side, sideways] = answer.heading;
  if (sideways == 0 || guide.ground->size().cells > 1) return;
  const float usual = 1.2f * std::max(guide.terrain, cost(forward + side));
  for (const auto& [dear, cheap] : {std::pair(side, forward), std::pair(forward, side)}) {
    if (cost(dear) <= usual || cost(cheap) > guide.terrain) continue;
    guide.direction = {static_cast<float>(cheap.x), static_cast<float>(cheap.y)};
  }
}

float Pilot::LineTo(uint32_t slot, Vec2 from, Vec2 to) {
  Guide& guide = guides_[slot];
  const GridGeometry& grid = profiles_.geometry();
  const auto starts = NodesNear(grid, guide.ground->size(), from);
  const auto ends = NodesNear(grid, guide.ground->size(), to);
  if (starts.empty() || ends.empty()) return kInfinity;
  // From centre to centre, so that the answer holds until either end leaves its node.
  const uint64_t line = uint64_t{KeyOf(starts[0])} << 32 | KeyOf(ends[0]);
  if (std::exchange(guide.line, line) == line) return guide.line_cost;
  const GridPoint a{starts[0].x + 0.5, starts[0].y + 0.5};
  const GridPoint b{ends[0].x + 0.5, ends[0].y + 0.5};
  const bool far = std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) > kFarthestLine;
  guide.line_cost =
      far ? kInfinity
          : static_cast<float>(LineCost(*guide.ground, a, b) / kDistancePerCell * grid.cell_size);
  return guide.line_cost;
}

// The way is open, and crosses no ground much dearer than that at its ends.
bool Pilot::IsStraightBest(uint32_t slot, Vec2 from, Vec2 to) {
  const float line = LineTo(slot, from, to);
  if (line == kInfinity) return false;
  const Grid& grid = guides_[slot].ground->grid();
  const float dearer_end =
      std::max(grid.Cost(*grid.geometry().CellAt(from)), grid.Cost(*grid.geometry().CellAt(to)));
  // The line was measured between centres, and the agent's own could clip a dear corner.
  const float cell_size = grid.geometry().cell_size;
  for (const float ahead : {0.2f, 0.5f}) {
    const std::optional<Cell> next =
        grid.geometry().CellAt(from + Limit(to - from, ahead * cell_size));
    if (next && grid.Cost(*next) > 1.2f * dearer_end) return false;
  }
  return line <= 1.2f * dearer_end * (Length(to - from) + 2 * cell_size);
}

Aim Pilot::ToPoint(const Agent& agent, Vec2 position, Vec2 point) {
  const Walls walls(profiles_.grid(agent.profile), agent.radius);
  const Bearing to = BearingOf(position, walls.PushOut(point));
  return {.want = to.direction,
          .cost = to.distance,
          .room = to.distance,
          .end = point,
          .last_leg = true};
}

}  // namespace flownav::internal
