#include "nav/routes/breach.h"

#include <algorithm>
#include <limits>

#include "absl/memory/memory.h"
#include "nav/fields/trace.h"
#include "nav/routes/beeline.h"

namespace flownav::internal {
namespace {

// Units whose routes meet one obstacle within so many cells go to one place.
constexpr float kSameBreach = 16;

bool Covers(const Ground& ground, const PlacedObstacle& placed, CellRect nodes) {
  const CellRect cells = Intersection(ground.size().CellsUnder(nodes), ground.geometry().bounds());
  bool overlaps = false;
  placed.footprint.cells.ForEachSpan(cells, [&](RowSpan span) {
    ground.grid().ForEachFootprint(ChunkOf({span.begin, span.y}), [&](const Footprint& shown) {
      overlaps |= &shown == &placed.footprint;
    });
  });
  return overlaps && placed.footprint.solid();
}

// The node that keeps a unit from taking `step`, if any does.
std::optional<Cell> BarTo(Ground& ground, Cell from, Cell step) {
  const Cell beside = from + Cell{step.x, 0};
  if (!ground.IsOpen(beside) && !ground.IsOpen(from + Cell{0, step.y})) return beside;
  return ground.IsOpen(from + step) ? std::nullopt : std::optional(from + step);
}

// To be sure that there is a route, a field labels all the ground between its two ends, and on a
// new ground that means a tile for each obstacle. There usually is one, so it first just looks for
// it, for about as long as that would take.
NodeAnswer AskHopefully(Field& field, Cell node, int64_t obstacles) {
  const std::optional<NodeAnswer> answer =
      field.Ask(node, obstacles, std::numeric_limits<float>::max());
  return answer ? *answer : field.Ask(node);
}

}  // namespace

std::optional<Breach> Breaches::Find(const FieldPtr& plain, Cell node, Breakable breakable) {
  const bool any =
      breakable == Breakable::kAll ? obstacles_.state().count > 0 : obstacles_.breach_digest() != 0;
  if (!any) return std::nullopt;
  Ground& ground = plain->field->ground();
  BreachGround& rules = grounds_.try_emplace({&ground, breakable}, ground, breakable).first->second;
  std::unique_ptr<Search>& search = searches_[{plain.get(), breakable}];
  if (!search) {
    const FieldKey& key = plain->key;
    search = absl::WrapUnique(
        new Search{plain, {key.goal, key.metric, rules.ground(), obstacles_, pool_, key.reach}});
    rules.ground().Sync();
    search->field.Sync();
  }
  return Follow(*search, rules, node);
}

bool Breaches::Stands(Ground& ground, Breach breach) const {
  const PlacedPtr& placed = obstacles_.FindActive(breach.obstacle);
  return placed && ground.IsOpen(breach.node) &&
         Covers(ground, *placed, Grown(RectOf(breach.node), 1));
}

std::optional<Breach> Breaches::Follow(Search& search, const BreachGround& rules, Cell node) const {
  Field& plain = *search.plain->field;
  Ground& ground = plain.ground();
  std::vector<uint32_t> trail;
  std::optional<Breach> breach;
  // A goal inside an obstacle has stand-ins, and the route ends at those.
  for (Vec2 owed; plain.cells().StartAt(node).distance == kInfinity;) {
    if (const auto known = search.by_node.find(KeyOf(node)); known != search.by_node.end()) {
      breach = known->second;
      break;
    }
    trail.push_back(KeyOf(node));
    const NodeAnswer answer = AskHopefully(search.field, node, obstacles_.state().count);
    if (answer.arc != nullptr) {
      node = answer.arc->exit;
      continue;
    }
    if (answer.state != SampleState::kMoving) break;
    const Cell step = StepAlong(answer.heading, owed);
    const std::optional<Cell> bar = BarTo(ground, node, step);
    if (!bar) {
      node = node + step;
      continue;
    }
    breach = {CheapestAt(ground, rules, *bar), node};
    const auto near = std::ranges::find_if(search.found, [&](const Breach& other) {
      return other.obstacle == breach->obstacle &&
             DistanceBetween(other.node, node) < kSameBreach &&
             ground.regions().Reaches(node, {ground.regions().PatchOf(other.node)});
    });
    breach = near != search.found.end() ? *near : search.found.emplace_back(*breach);
    break;
  }
  for (const uint32_t key : trail) search.by_node[key] = breach;
  return breach;
}

// Ties go to the lower id.
ObstacleId Breaches::CheapestAt(Ground& ground, const BreachGround& rules, Cell node) const {
  std::pair<float, uint64_t> cheapest(kInfinity, 0);
  const Box box =
      BoundsOfCells(ground.geometry(), Grown(ground.size().CellsUnder(RectOf(node)), 1));
  obstacles_.index().ForEachTouching(box, [&](const ObstacleSet::Entry& entry) {
    const std::optional<float> cost = rules.CostOf(entry.placed->footprint);
    if (cost && Covers(ground, *entry.placed, RectOf(node)))
      cheapest = std::min(cheapest, {*cost, MakeId(entry.slot, entry.generation)});
  });
  return {cheapest.second};
}

}  // namespace flownav::internal
