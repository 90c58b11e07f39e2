// A field that units are following. It is held against eviction for as long as the route lasts.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "nav/routes/atlas.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

// The node that `node` can reach about `berth` to its left or right, as it faces `goal`.
Cell ToOneSide(Ground& ground, Cell node, GridPoint goal, int berth);

class Route {
 public:
  // A route to a waypoint is `passing`: nobody is likely to want its field again.
  Route(Atlas& atlas, FieldPtr field, bool passing)
      : atlas_(atlas), field_(std::move(field)), passing_(passing) {
    field_->cache->Hold(*field_);
  }
  Route(const Route&) = delete;
  Route& operator=(const Route&) = delete;
  ~Route();

  const FieldPtr& shared() const { return field_; }
  CachedField& cached() const { return *field_; }
  Field& field() const { return *field_->field; }

  // For an open node that cannot reach the goal: the node nearest to the goal that it can reach.
  // With a `berth`, in cells, that node lies so far to one side of the very nearest.
  Cell NearestFrom(Cell node, const ObstacleSet& obstacles, int berth);
  // Call this when the world has changed.
  void ForgetNearest() { nearest_.clear(); }

  // Floods out from the goal until it has covered `area` cells. That solves the field.
  void Flood(double area);
  bool HasFlooded(double area) const;
  // The cost below which there is `area` of ground round the goal, which must have been flooded.
  // Beside walls it grows faster than in the open.
  float CostOfArea(double area) const;

 private:
  using Entry = std::pair<float, uint32_t>;  // A distance, and the key of its node.
  struct Flooding {
    uint64_t version = 0;  // Of the field.
    // For each node so far: the ground that it and those before it cover, and its cost. Both rise.
    std::vector<std::pair<double, float>> covered;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    HashSet<uint32_t> seen;
  };

  Atlas& atlas_;
  FieldPtr field_;
  bool passing_;
  Flooding flood_;
  HashMap<std::pair<uint64_t, int>, Cell> nearest_;  // By region and berth.
};

}  // namespace flownav::internal
