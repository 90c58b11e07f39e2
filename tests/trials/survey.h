// What the oracle works out from a scene's map: its ground and goals after each edit, and what
// each unit is due to do. It asks the fields only for goal cells, costs and traced routes.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tests/trials/ground.h"
#include "tests/trials/record.h"
#include "tests/trials/stage.h"
#include "tests/trials/timing.h"

namespace flownav::trials {

// The share of its radius by which a disc may be in a wall.
inline constexpr double kDeepestInWall = 0.1;
// Units act on an edit within this many seconds.
inline constexpr double kSecondsToNotice = 2;

// The ground from one edit to the next.
struct Epoch {
  int tick = 0;
  std::shared_ptr<Ground> ground = {};
  std::vector<CellRect> landed = {};  // The cells of the wall or obstacle that began it.
};

// An order, as it stands for a unit of one size in one epoch.
struct Target {
  const Order* order = nullptr;
  std::vector<Cell> ends = {};         // The nodes where routes end, stand-ins included.
  std::vector<CellRect> covered = {};  // What a range is measured to, unless it is a point.
  std::vector<Cell> posts = {};  // Nodes that are surely in range, with any line that it needs.
  Spot point = {};
  double range = 0;  // To the centre of an agent.

  // From `at` to the goal, as the crow flies.
  double DistanceFrom(Spot at) const;
  bool HasRoute(const Nodes& nodes, int region) const;
  // With a range, arrival is promised by a route to a post, or to ends that are all in range.
  bool IsAttainable(const Nodes& nodes, const Body& body, int region) const;
};

// It counts from the first tick after all edits at which the unit stands free in one region.
struct Forecast {
  enum class End { kArrived, kUnreachable, kEither };

  int tick = 0;
  int region = 0;
  End end = End::kEither;
  bool timed = false;   // Every leg has a route, so `plain` and `bound` hold.
  double plain = 0;     // Its cost over its speed.
  double bound = 0;     // It is late if it takes longer than this.
  double deadline = 0;  // After this it counts as never getting there.
};

struct Subject {
  const Squad* squad;
  const AgentOptions* options;
  Body body;
  std::vector<std::vector<Target>> targets = {};  // By epoch, and then by order.
  std::optional<Forecast> forecast = {};
};

class Survey {
 public:
  Survey(const Scene& played, Stage& stage);

  // Gives a forecast to each unit that lacks one and can have one at the record's last tick. Call
  // it at every tick from the last edit on, until it returns true: then all have one.
  bool Foresee(const Record& record);
  // How long the scene may last, in seconds.
  double Deadline() const;

  // The epoch in which the tick that led to `frame` was taken.
  size_t EpochOf(int frame) const;
  // The one region that a unit is in, if it is on an open node and clear of walls.
  std::optional<int> StandsFreeIn(Ground& ground, const Body& body, Spot at) const;
  bool IsInWall(const Ground& ground, const Body& body, Spot at) const;
  // By the last epoch's walls.
  bool HasLine(const Order& order, Spot from, Spot to) const;
  // The ground after the last edit, without its obstacles.
  Ground& Bare() const;
  // The cells of an obstacle, which is counted as for a Removal.
  std::vector<CellRect> CellsOfObstacle(size_t index) const;
  Spot At(const Frame& frame) const { return ToCells(grid, frame.position); }

  const Scene& scene;
  const GridGeometry grid;
  const double grain;
  std::vector<Epoch> epochs;
  std::vector<Subject> subjects;  // In the order of the record's tracks.

 private:
  void AddEpoch(int tick, std::shared_ptr<Ground> ground);
  std::vector<Cell> FindPosts(const Target& target, const Body& body);
  Goal GoalFor(const Target& target, const Body& body, int region);
  Forecast MakeForecast(const Subject& subject, const Frame& frame, int region);

  Stage& stage_;
  mutable std::optional<Ground> bare_;
};

}  // namespace flownav::trials
