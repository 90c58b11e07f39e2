// The fields that agents are following. Each is held against eviction while anyone uses it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "nav/agents/crowd_state.h"
#include "nav/fields/field_cache.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

class Route {
 public:
  Route(FieldPtr field, uint64_t substep) : field_(std::move(field)), used_(substep) {
    ++field_->holds;
  }
  Route(const Route&) = delete;
  Route& operator=(const Route&) = delete;
  ~Route() { --field_->holds; }

  CachedField& cached() const { return *field_; }
  Field& field() const { return *field_->field; }

  // Any thread may call this.
  void Use(uint64_t substep) {
    if (used_.load(std::memory_order_relaxed) != substep) {
      used_.store(substep, std::memory_order_relaxed);
    }
  }

 private:
  friend class Routes;

  // A flood out from the goal, in order of distance, taken as far as anyone has asked.
  struct Flood {
    uint64_t version = 0;  // Of the field.
    std::vector<float> rising;
    std::priority_queue<std::pair<float, uint32_t>, std::vector<std::pair<float, uint32_t>>,
                        std::greater<>>
        frontier;
    HashSet<uint32_t> flooded;
  };

  FieldPtr field_;
  std::atomic<uint64_t> used_;
  Flood flood_;
  // For each patch that cannot reach the goal, the node of its region that is nearest.
  HashMap<std::pair<uint32_t, int>, Cell> nearest_;
};

// Nothing here is safe on two threads.
class Routes {
 public:
  Routes(FieldCache& cache, const ObstacleSet& obstacles) : cache_(cache), obstacles_(obstacles) {}

  // Lets go of the routes that the last substep did not use, and brings the rest up to date.
  void BeginSubstep(bool world_changed);
  // A route stays for as long as it is used in every substep.
  uint64_t substep() const { return substep_; }

  // The route of an agent's order, for its profile and size.
  Route& Of(const Agent& agent, const Order& order, UnitSize size);
  // Forgets which route each order had. Call it when an order's goal changes.
  void ForgetOrders() { by_order_.clear(); }

  // For an open node that cannot reach the goal of `route`: the nearest that it can, and the route.
  std::pair<Cell, Route*> Nearest(Route& route, Cell node);

  // Solves for many nodes at once, each field on a thread of its own.
  void Prefetch(std::vector<std::pair<Route*, Cell>>& nodes);
  NodeAnswer Ask(Route& route, Cell node);

  // The cost below which there is `area` of ground round the goal. Beside walls it grows faster.
  float CostOfRoom(Route& route, double area);

 private:
  Route& For(const FieldKey& key);

  FieldCache& cache_;
  const ObstacleSet& obstacles_;
  uint64_t substep_ = 2;
  HashMap<CachedField*, std::unique_ptr<Route>> routes_;
  HashMap<std::tuple<uint32_t, uint8_t, int>, Route*> by_order_;
  std::vector<CachedField*> batch_;
  std::vector<size_t> batch_starts_;
};

}  // namespace flownav::internal
