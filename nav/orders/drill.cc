#include "nav/orders/drill.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "nav/fields/line.h"
#include "nav/orders/blob.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/marches.h"
#include "nav/orders/reach.h"
#include "nav/orders/signposts.h"

namespace flownav::internal {
namespace {

float CostAt(Member member, Cell node, float most) {
  return WithSignposts(member,
                       [&](const Signposts& posts) { return posts.PlainCostAt(node, most); });
}

}  // namespace

bool Drill::MoveOn(float seconds) {
  if (!Muster() || !squad_.is_forming() || (!squad_.is_in_ranks() && !Form())) return false;
  const float way = std::min(ranks().pace * seconds, 1.f * kFormationSight);
  ranks().ahead += way;
  ranks().past_gap += ranks().width < kInfinity ? way : 0;
  for (; ranks().ahead >= 1; ranks().ahead -= 1) {
    if (Extend()) continue;
    ranks().ahead = 1;
    break;
  }
  if (!squad_.is_in_ranks()) return false;
  if (ranks().past_gap > DepthOf(&FormationSlot::narrow)) Widen();
  return true;
}

float Drill::Spread() const {
  return (DepthOf(&FormationSlot::wide) + 1) / (DepthOf(&FormationSlot::narrow) + 1);
}

float Drill::FullWidth() const {
  float half = 0;
  for (const FormationSlot& slot : ranks().slots)
    half = std::max(half, std::abs(slot.wide.y) + 1.2f * tick_.roster.build(slot.agent).radius);
  return 2 * half;
}

float Drill::DepthOf(Vec2 FormationSlot::*layout) const {
  float depth = 0;
  for (const FormationSlot& slot : ranks().slots) depth = std::max(depth, (slot.*layout).x);
  return depth;
}

// One that is gone leaves a gap. For one that is new, all form again.
bool Drill::Muster() {
  if (!squad_.ranks) return true;
  const Crew& crew = tick_.squads.crew(index_);
  std::erase_if(ranks().slots,
                [&](const FormationSlot& slot) { return !crew.members.contains(slot.agent); });
  const bool all_placed = std::ranges::all_of(slots_, [&](uint32_t slot) {
    return std::ranges::binary_search(ranks().slots, slot, {}, &FormationSlot::agent);
  });
  if (all_placed) return true;
  squad_.ranks.reset();
  const bool any_arrived = crew.arrived.count() > 0;
  for (const uint32_t slot : crew.members) {
    tick_.squads.unbriefed().Set(slot, true);
    if (tick_.squads.duty(slot).arrived()) tick_.squads.Enter(slot, Travelling{});
  }
  return !any_arrived;
}

std::optional<uint32_t> Drill::LeaderNear(Vec2 place) const {
  const auto fitness = [&](uint32_t slot) {
    return std::tuple(tick_.guides[slot].cut_off(), -tick_.roster.build(slot).size.cells,
                      Length(PlaceOf(slot) - place));
  };
  const uint32_t leader = std::ranges::min(slots_, {}, fitness);
  return tick_.guides[leader].cut_off() ? std::nullopt : std::optional(leader);
}

bool Drill::LookAheadFrom(Vec2 place, float wide) {
  const std::optional<uint32_t> leader = LeaderNear(place);
  if (!leader) return false;
  leader_ = *leader;
  const Vec2 to_nodes = InNodes({}, tick_.roster.build(leader_).size) - Spot{};
  const float farthest =
      tick_.guides[leader_].way.cost + 4 * kFormationSight * tick_.guides[leader_].way.weight;
  cost_ = CostAt({tick_, leader_}, NodeOfPlace(place + to_nodes), farthest);
  if (cost_ == kInfinity) return false;
  const int steps = static_cast<int>(std::min(wide + 8, 1.f * kFormationSight));
  route_.clear();
  gates_.clear();
  cheapest_ = kInfinity;
  WeightCursor weights(*tick_.guides[leader_].ground);
  const auto note = [&](Signpost post) {
    cheapest_ = std::min(cheapest_, weights.At(NodeOfPlace(post.at)) / kDistancePerCell);
    post.at = post.at - to_nodes;
    if (post.direction == Vec2{} && !route_.empty()) post.direction = route_.back().direction;
    route_.push_back(post);
    gates_.push_back(MeasureAcross(tick_.roster.CellsOf(leader_), post,
                                   std::min(wide, kFarthestSlot) + kElbowRoom + 1, wide));
  };
  WithSignposts({tick_, leader_}, [&](const Signposts& signposts) {
    signposts.Trace(place + to_nodes, steps, note);
  });
  ends_ = std::ssize(route_) <= steps;
  return !route_.empty();
}

bool Drill::IsNearGoal() const {
  const Member leader{tick_, leader_};
  const March& march = *squad_.marches[leader.guide().march];
  // To face another way it needs room to turn.
  const float turning =
      squad_.order.how.formation->facing && !leader.queued() ? FullWidth() / 4 : 0;
  return march.waypoints.empty() &&
         cost_ <= (kLineAhead + 1 + turning + RangeOf(leader)) * cheapest_;
}

bool Drill::Form() {
  // It waits for those whose routes are still to be found.
  const Crew& crew = tick_.squads.crew(index_);
  if (std::ranges::any_of(crew.members, [&](uint32_t slot) {
        return tick_.guides[slot].travelling && tick_.guides[slot].march == kNoMarch &&
               !tick_.roster.footing(slot).trapped();
      })) {
    return false;
  }
  Vec2 middle;
  for (size_t i = 0; i < slots_.size(); ++i)
    middle = middle + (PlaceOf(slots_[i]) - middle) * (1 / static_cast<float>(i + 1));
  const std::optional<uint32_t> leader = LeaderNear(middle);
  if (!leader) return false;
  // Their middle may lie in a wall, or beyond one.
  const Vec2 to_middle = middle - PlaceOf(*leader);
  const Vec2 from = PlaceOfMember({tick_, *leader});
  const bool joined = LineCost(*tick_.guides[*leader].ground, {from.x, from.y},
                               {from.x + to_middle.x, from.y + to_middle.y}) < kInfinity;
  const Vec2 start = joined ? middle : PlaceOf(*leader);
  if (!LookAheadFrom(start, 2 * BlobRadius(squad_.area))) return false;
  Vec2 heading = Unit(route_[std::min<size_t>(route_.size() - 1, 12)].at - start);
  if (route_.size() < 3) heading = tick_.roster.agent(leader_).options.heading;

  std::vector<FormationSlot> kept;
  if (squad_.ranks && squad_.order.how.formation->shape == FormationShape::kKept)
    kept = ranks().slots;
  for (FormationSlot& slot : kept) slot.narrow = slot.wide;
  squad_.ranks = Ranks{.slots = std::move(kept), .line = {start - heading, start}};
  if (ranks().slots.empty()) Arrange(heading);
  // The front starts so far ahead that the slots lie about where the members stand.
  float depth = 0;
  for (const FormationSlot& slot : ranks().slots) depth += slot.wide.x;
  const float lead = depth / static_cast<float>(ranks().slots.size()) + kLineAhead;
  for (int cells = 0; static_cast<float>(cells) < lead && Extend();) ++cells;
  if (!squad_.is_in_ranks()) return false;
  while (ranks().line.size() < kLineAhead + 2)
    ranks().line.insert(ranks().line.begin(), ranks().line.front() - heading);
  return true;
}

void Drill::Arrange(Vec2 heading) {
  std::vector<uint32_t> agents(slots_.begin(), slots_.end());
  for (const FormationSlot& slot : ranks().slots) agents.push_back(slot.agent);
  SortUnique(agents);
  std::vector<Recruit> recruits(agents.size());
  for (size_t i = 0; i < agents.size(); ++i) {
    const Vec2 offset = tick_.roster.footing(agents[i]).at - tick_.roster.footing(agents[0]).at;
    recruits[i] = {{-Dot(heading, offset), Cross(heading, offset)},
                   tick_.roster.build(agents[i]).radius};
  }
  const Formation& formation = *squad_.order.how.formation;
  std::optional<float> spacing = formation.spacing;
  if (spacing) spacing = std::min(*spacing / tick_.roster.grid().cell_size, kFarthestSlot);
  const std::vector<Vec2> laid = LayOutSlots(recruits, formation.shape, spacing);
  ranks().slots.resize(agents.size());
  for (size_t i = 0; i < agents.size(); ++i) ranks().slots[i] = {agents[i], laid[i], laid[i]};
}

bool Drill::Extend() {
  std::vector<Vec2>& line = ranks().line;
  const Vec2 end = line.back();
  const Vec2 heading = Unit(end - line.end()[-2]);
  const float wide = FullWidth();
  // If its end has been built over or cut off, the line starts again from the members.
  if (!LookAheadFrom(end, wide)) return line.clear(), false;
  ranks().cost = cost_ + kLineAhead * tick_.guides[leader_].way.weight;
  if (IsNearGoal()) return Deploy(heading), false;
  // The line can run far ahead of the members, who would then never come near their waypoint.
  if (ends_ && SkipWaypoint(tick_, leader_)) return false;
  if (route_.size() < 2) return false;

  // It narrows when there is just time to, and stays so while gaps about as narrow follow.
  const auto mind = [&](float gap, size_t cells_on) {
    if (gap >= std::min(wide, 1.5f * ranks().width + 1)) return;
    if (gap < 0.9f * ranks().width) NarrowTo(gap);
    ranks().past_gap =
        std::min(ranks().past_gap, ranks().ahead - static_cast<float>(kLineAhead + cells_on + 1));
  };
  for (size_t i = 1; i < gates_.size() && static_cast<float>(i) < wide / 2 + 2; ++i)
    mind(gates_[i].width(), i);
  // A wide one cannot always swing clear of a wall in time.
  const Gateway here = MeasureAcross(tick_.roster.CellsOf(leader_), {end, heading},
                                     std::min(wide / 2, kFarthestSlot), wide);
  if (const float gap = 2 * std::min(here.left, here.right);
      gap < std::min(wide, ranks().width) - kBrush)
    mind(std::max(gap, wide / 8), 0);

  const float room = ranks().past_gap < 0 ? ranks().width : wide;
  Vec2 next = end + SteerLine(route_, gates_, end, heading, room + kElbowRoom);
  Ground& ground = *tick_.guides[leader_].ground;
  const Vec2 to_nodes = InNodes({}, ground.size()) - Spot{};
  const float next_cost =
      CostAt({tick_, leader_}, NodeOfPlace(next + to_nodes),
             cost_ + 4 * ground.WeightAt(NodeOfPlace(end + to_nodes)) / kDistancePerCell);
  // It may swing wide of the route, but not into a wall, nor round and round.
  ranks().astray = next_cost < cost_ ? std::max(0, ranks().astray - 1)
                                     : std::min(ranks().astray + 2, kMaxGridSide);
  if (next_cost == kInfinity || static_cast<float>(ranks().astray) > 2 * room ||
      Dot(next - end, route_[0].direction) < -0.5f) {
    // A straight route is sure to be clear only between the middles of nodes.
    const Cell node = NodeOfPlace(route_[1].at + to_nodes);
    next = MiddleOfNode(ground.IsOpen(node) ? node : NodeOfPlace(end + to_nodes)) - to_nodes;
    if (next == end) next = end + route_[0].direction;
  }
  line.push_back(next);
  const auto needed = static_cast<size_t>(DepthOf(&FormationSlot::narrow)) + 2 * kLineAhead + 2;
  if (line.size() > needed + 8) line.erase(line.begin(), line.begin() + 8);
  return true;
}

void Drill::NarrowTo(float width) {
  std::vector<Recruit> wide(ranks().slots.size());
  for (size_t i = 0; i < wide.size(); ++i)
    wide[i] = {ranks().slots[i].wide, tick_.roster.build(ranks().slots[i].agent).radius};
  const std::vector<Vec2> narrow = NarrowSlots(wide, width);
  for (size_t i = 0; i < wide.size(); ++i) ranks().slots[i].narrow = narrow[i];
  ranks().width = width;
}

// The line has run on ahead of the wide slots, and is taken back to them.
void Drill::Widen() {
  const float back = ranks().past_gap * (1 - Spread()) - ranks().ahead;
  const size_t cells = std::min(static_cast<size_t>(Positive(std::ceil(back))),
                                ranks().line.size() - kLineAhead - 2);
  ranks().line.resize(ranks().line.size() - cells);
  ranks().ahead = std::clamp(static_cast<float>(cells) - back, 0.f, 1.f);
  ranks().width = kInfinity;
  ranks().past_gap = 0;
  for (FormationSlot& slot : ranks().slots) slot.narrow = slot.wide;
}

// A place that is a long walk from the goal is not at it. Its member packs round the goal instead.
bool Drill::IsBesideGoal(uint32_t slot, Vec2 goal, Vec2 offset) const {
  if (!std::ranges::binary_search(slots_, slot)) return false;
  Ground& ground = *tick_.guides[slot].ground;
  const Vec2 from = goal + (InNodes({}, ground.size()) - Spot{});
  const Vec2 to = from + Limit(offset, kMaxGridSide);
  if (LineCost(ground, {from.x, from.y}, {to.x, to.y}) < kInfinity) return true;
  const uint32_t march = tick_.guides[slot].march;
  // Dear ground at one end says nothing of the way between.
  WeightCursor weights(ground);
  const float weight = std::min(weights.At(NodeOfPlace(from)), weights.At(NodeOfPlace(to)));
  const float most = (1.3f * Length(offset) + 2) * weight / kDistancePerCell;
  return march != kNoMarch && squad_.marches[march]->waypoints.empty() && to.x >= 0 && to.y >= 0 &&
         most < kInfinity && CostAt({tick_, slot}, NodeOfPlace(to), most) < kInfinity;
}

void Drill::Deploy(Vec2 heading) {
  ranks().deployed = true;
  ranks().line.clear();
  for (const uint32_t slot : slots_) {
    if (Member{tick_, slot}.queued() && !tick_.guides[slot].cut_off())
      tick_.passing.push_back(slot);
  }
  const Formation& formation = *squad_.order.how.formation;
  const Vec2 facing =
      formation.facing ? Narrow(internal::Widen(*formation.facing).Unit()) : heading;
  if (formation.shape != FormationShape::kKept) Arrange(facing);
  const std::optional<Vec2> point = PointOfGoal(squad_);
  std::optional<Vec2> goal;
  Vec2 shift;
  if (point && !squad_.order.how.range) {
    const Grid& grid = tick_.roster.CellsOf(leader_);
    goal = ends_ ? route_.back().at
                 : PlaceOf(leader_) + Member{tick_, leader_}.OffsetTo(internal::Widen(*point));
    const float wide = FullWidth();
    const Gateway across =
        MeasureAcross(grid, {*goal, facing}, std::min(wide, kFarthestSlot) + 1, wide);
    for (FormationSlot& slot : ranks().slots) slot.narrow = slot.wide;
    if (across.width() < wide) NarrowTo(across.width());
    Vec2 middle;
    for (const FormationSlot& slot : ranks().slots)
      middle = middle + slot.narrow * (1 / static_cast<float>(ranks().slots.size()));
    // It stands with its middle on the goal, as far as the walls allow.
    const float front = middle.x + 1.2f * tick_.roster.build(leader_).radius;
    const float room =
        MeasureAcross(grid, {*goal, Right(facing)}, std::min(front, kFarthestSlot) + 1, wide).left;
    shift = {middle.x - Positive(front - room),
             across.Fit(std::min(wide, across.width()), -middle.y)};
  }
  for (const FormationSlot& slot : ranks().slots) {
    Vec2 offset = facing * (shift.x - slot.narrow.x) + Right(facing) * (shift.y + slot.narrow.y);
    if (!goal || !IsBesideGoal(slot.agent, *goal, offset)) offset = {};
    tick_.squads.duty(slot.agent).task.offset =
        Limit(offset, kMaxGridSide) * tick_.roster.grid().cell_size;
    tick_.squads.unbriefed().Set(slot.agent, true);
  }
  ranks().facing = facing;
}

}  // namespace flownav::internal
