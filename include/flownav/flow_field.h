// Flow fields: the way to one goal from everywhere.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/ids.h"

namespace flownav {
namespace internal {
struct CachedField;
struct PinnedNodes;
}  // namespace internal

// A step goes to one of 8 neighbours, and costs its length times the cost of the cell that it
// leaves. A diagonal step needs both cells beside it open.
enum class Metric : uint8_t {
  kAnyAngle,  // Steps may also end between two neighbours: straight lines at any bearing.
  kOctile,    // Dijkstra on exactly that graph.
};

struct FieldRequest {
  Goal goal = {};
  uint8_t profile = 0;
  // A unit needs an open square of k = max(1, ceil(2 * radius / cell_size)) cells, and pays
  // the highest of their costs. Node (x, y) is the square that starts at cell (x - k / 2, y - k /
  // 2): it is centred on cell (x, y) for odd k, and on that cell's first corner for even k.
  float radius = 0;
  Metric metric = Metric::kAnyAngle;
};

enum class SampleState : uint8_t {
  kMoving,       // `direction` leads to the goal.
  kArrived,      // In a goal cell. `cost` is its start cost.
  kUnreachable,  // There is no route.
  kBlocked,      // No room to stand here. `direction` leads to the nearest place with room.
  kOutside,      // Off the grid, or not a finite point.
  kUnavailable,  // The manager is gone, or a FieldView was asked about a cell it does not hold.
};

struct FlowSample {
  SampleState state = SampleState::kUnavailable;
  Vec2 direction = {};  // A unit vector, or zero where there is nowhere to go.
  // World units, from the centre of the point's cell (for even k, from the nearest open one of its
  // corners). Infinite without a route.
  float cost = std::numeric_limits<float>::infinity();
  // Not zero if the way on from here is this link. The state is then kMoving, the route goes on
  // from `link_exit`, and `direction` points there, through any wall.
  LinkId link = {};
  Vec2 link_exit = {};

  friend bool operator==(const FlowSample&, const FlowSample&) = default;
};

// Distances are whole numbers held in floats, this many to a straight step at cost 1.
inline constexpr float kDistancePerCell = 408;

// A node where routes end, and the distance that they start with.
struct GoalCell {
  Cell cell = {};
  float distance = 0;

  friend bool operator==(const GoalCell&, const GoalCell&) = default;
};

// One way of a link, from an open node to another, and the distance that it adds.
struct LinkStep {
  Cell from = {};
  Cell to = {};
  float distance = 0;

  friend bool operator==(const LinkStep&, const LinkStep&) = default;
};

// The answers of a field for some cells, as they were when they were pinned. Any number of threads
// may read it, whatever the manager is doing. It does not follow later edits.
class FieldView {
 public:
  FieldView() = default;
  explicit FieldView(std::shared_ptr<const internal::PinnedNodes> nodes);

  // The sample as it was when pinned. It is kUnavailable for a point on the grid whose cell held no
  // pinned point.
  FlowSample Sample(Vec2 point) const;

 private:
  std::shared_ptr<const internal::PinnedNodes> nodes_;
};

// A cheap handle that stays right across edits and evictions. Each call does only the solving and
// repair that its answer needs, and no answer depends on what was asked before. Once the manager
// is gone, samples are kUnavailable and the other calls give nothing.
class FlowField {
 public:
  FlowField() = default;
  FlowField(std::shared_ptr<internal::CachedField> field, float radius);

  FlowSample Sample(Vec2 point);
  // Samples many points. Returns InvalidArgument if the two spans differ in length.
  absl::Status Sample(absl::Span<const Vec2> points, absl::Span<FlowSample> samples);

  // Solves `points`, and returns their answers for parallel jobs to read.
  FieldView Pin(absl::Span<const Vec2> points);

  // Solves toward `points` for at most `budget` tile visits, including those that repair edits.
  // Returns true once sampling them needs no more solving. It never changes an answer.
  bool Prefetch(absl::Span<const Vec2> points, int budget);

  // Solves the whole field. Optional: Sample solves what it needs.
  void SolveAll();

  // The route from `from` as a short polyline that starts there and crosses no blocked node. It
  // ends on a goal point that has room, and otherwise at the centre of a goal cell. Empty unless
  // the sample at `from` is kMoving or kArrived. A link is one line of it, from end to end,
  // whatever lies between.
  std::vector<Vec2> TracePath(Vec2 from);

  // The index in Goal::parts() of the part at which that route ends. Ties go to the lower index.
  std::optional<int> GoalReachedFrom(Vec2 from);

  // These three are for checks and pictures, and go row by row. The first gives the distance of
  // every node, infinite where it is blocked or has no route. The second gives the open nodes where
  // routes may end, including stand-ins (see Goal), and the third the links that they may take.
  std::vector<float> ReadDistances();
  std::vector<GoalCell> ReadGoalCells();
  std::vector<LinkStep> ReadLinkSteps();

  // True when two handles share one field.
  bool operator==(const FlowField& other) const;

 private:
  friend class Fields;
  // The field for `radius_`. A link's `max_radius` can part two radii that shared one.
  const std::shared_ptr<internal::CachedField>& Current();

  std::shared_ptr<internal::CachedField> field_;
  float radius_ = 0;
};

}  // namespace flownav
