// A crowd laid out once, and run mirrored, rotated, scaled and moved.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "tests/nav/agents/support/invariants.h"
#include "tests/nav/agents/support/measures.h"
#include "tests/support/terrain.h"

namespace flownav::test {

using Ids = std::vector<AgentId>;

struct Variant {
  int symmetry = 0;  // Its three bits mirror x, mirror y, and then swap the axes.
  int size = 0;      // -1, 0 or 1: the test makes its crowd or its ground smaller or larger.
  float cell_size = 1;
  Vec2 origin = {};

  // A time allowed at size 0, raised in proportion when a step in size adds `share` to the work.
  float Allow(float seconds, float share) const { return seconds * (size > 0 ? 1 + share : 1); }
};

// There are 24 variants: 8 symmetries by 3 sizes, half of them at other cell sizes and origins.
// This runs four. FLOWNAV_VARIANTS=all runs them all, and FLOWNAV_VARIANTS=N number N alone.
void ForEachVariant(absl::FunctionRef<void(const Variant&)> trial);

// Arguments and results are in the layout's own cells, unless they are said to be the world's.
// Every tick is a CheckedStep, and times are in seconds.
class Scene {
 public:
  Scene(int columns, int rows, const Variant& variant = {}, WorldOptions options = {});

  NavigationManager& world() { return world_; }
  Agents& agents() { return world_.agents(); }

  // From the layout to the world.
  Vec2 Point(Vec2 point) const;
  float Length(float cells) const { return cells * variant_.cell_size; }
  Rectangle Box(float width, float height) const;
  Goal At(Vec2 point) const { return Goal::At(Point(point)); }

  void Block(CellRect rect, uint8_t profile = 0);
  void Open(CellRect rect);
  void SetCost(CellRect rect, float cost);
  Obstacle Building(CellRect rect) const;
  ObstacleId Build(CellRect rect) { return world_.AddObstacle(Building(rect)).value(); }

  AgentId Add(AgentOptions options);
  // `count` agents like `first`, in columns of `rows` that start at its position.
  Ids Army(const AgentOptions& first, int count, int rows, float spacing = 1);
  // Holders that stand shoulder to shoulder from `from` to `to`.
  Ids HoldLine(Vec2 from, Vec2 to, uint8_t team = 0);
  void Move(absl::Span<const AgentId> ids, const Goal& goal, OrderOptions how = {});
  void Move(absl::Span<const AgentId> ids, Vec2 goal, const OrderOptions& how = {});
  void Follow(absl::Span<const AgentId> ids, AgentId target, OrderOptions how = {});

  void Step(float dt = kTick);
  void Run(float seconds);
  // Steps until `done`, which is asked before each tick, and returns how long that took: infinity
  // if `limit` was not enough.
  float Until(float limit, absl::FunctionRef<bool()> done);
  float UntilArrived(absl::Span<const AgentId> ids, float limit);
  // Until a tick leaves every velocity exactly zero.
  float UntilStill(float limit);

  AgentInfo Info(AgentId id) { return agents().Get(id).value(); }  // In the world's units.
  Vec2 Position(AgentId id);
  Vec2 Velocity(AgentId id);
  Vec2 Heading(AgentId id);
  AgentState State(AgentId id) { return Info(id).state; }
  std::vector<Vec2> Positions(absl::Span<const AgentId> ids);
  int Count(absl::Span<const AgentId> ids, AgentState state);
  bool All(absl::Span<const AgentId> ids, AgentState state);
  bool IsStill();
  float Gap(AgentId a, AgentId b);  // From edge to edge.
  int CountInRange(absl::Span<const AgentId> ids, AgentId target, float range);
  float Farthest(absl::Span<const AgentId> ids, Vec2 from);
  // The least and greatest of each coordinate.
  Vec2 Low(absl::Span<const AgentId> ids);
  Vec2 High(absl::Span<const AgentId> ids);
  // In percent of the sum of the radii: the worst, and that which 99% of touching pairs are under.
  float WorstOverlap() { return Overlaps(world_).back(); }
  float CommonOverlap();

  // Since the scene began.
  const std::vector<AgentEvent>& events() const { return events_; }
  int CountEvents(AgentEventType type, AgentId id) const;
  testing::AssertionResult EachHad(absl::Span<const AgentId> ids, AgentEventType type,
                                   int times) const;

 private:
  Vec2 Turn(Vec2 direction) const;
  Vec2 TurnBack(Vec2 direction) const;
  CellRect Cells(CellRect rect) const;

  int columns_;
  int rows_;
  Variant variant_;
  NavigationManager world_;
  std::vector<AgentEvent> events_;
  bool broken_ = false;  // Only the first broken invariant is reported.
};

// The place of number `i` in rows of `abreast`.
inline Vec2 GridPlace(Vec2 first, int i, int abreast, Vec2 apart) {
  const int row = i / abreast;
  return {first.x + static_cast<float>(i % abreast) * apart.x,
          first.y + static_cast<float>(row) * apart.y};
}

}  // namespace flownav::test
