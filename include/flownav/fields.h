// All the flow fields of a world: solving several at once, and the cache that holds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/flow_field.h"

namespace flownav {
namespace internal {
class FieldCache;
}

// These describe work and memory. They depend on history, so never feed them to a simulation.
struct FieldStats {
  // Totals since the world was created.
  uint64_t hits = 0;            // Requests that found their field.
  uint64_t misses = 0;          // Requests that made a new one.
  uint64_t tiles_solved = 0;    // Visits to 32x32 tiles. A tile may take several.
  uint64_t tiles_repaired = 0;  // Tiles that edits have marked to be solved again.
  uint64_t restarts = 0;        // Repairs that gave up because solving afresh was cheaper.
  uint64_t evictions = 0;

  // The present state.
  size_t fields = 0;
  size_t tiles = 0;
  size_t bytes = 0;
  size_t budget = 0;
  bool over_budget = false;  // The fields in use alone take more than the budget.
  // These two are outside `bytes` and the budget.
  size_t terrain_bytes = 0;  // Open nodes, weights and regions, for each profile and unit size.
  size_t route_bytes = 0;    // The graphs that routes are searched on.
};

class Fields {
 public:
  explicit Fields(internal::FieldCache& cache) : cache_(cache) {}
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  // Solves whole fields in parallel through the world's Executor. A field may be named twice.
  // Returns InvalidArgument for a handle that is not of this world.
  absl::Status SolveAll(absl::Span<const FlowField> fields);

  // Past `bytes`, the least recently used fields lose their tiles. Fields in use stay even when
  // they alone exceed it: those of the latest call, and those that agents are following.
  void SetBudget(size_t bytes);
  // Drops the tiles of every field. Handles stay valid.
  void EvictAll();

  FieldStats stats() const;
  // The vector instructions that solve this world's fields, such as "AVX2".
  std::string_view instruction_set() const;

 private:
  internal::FieldCache& cache_;
};

}  // namespace flownav
