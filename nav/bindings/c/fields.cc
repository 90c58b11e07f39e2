// Flow fields and their cache.
#include "nav/bindings/c/fields.h"

#include <climits>
#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"
#include "profiles/grid/checks.h"

namespace flownav::c_api {

static_assert(FLOWNAV_METRIC_OCTILE == static_cast<int>(Metric::kOctile));
static_assert(FLOWNAV_DISTANCE_PER_CELL == kDistancePerCell);
static_assert(FLOWNAV_SAMPLE_OUTSIDE == static_cast<int>(SampleState::kOutside));

absl::StatusOr<FieldRequest> ReadFieldRequest(const flownav_goal* goals, uint32_t goal_count,
                                              const flownav_field_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_field_options how, ReadOptions("options", options, {}));
  if (how.metric > FLOWNAV_METRIC_OCTILE) return UnknownConstant("metric", how.metric);
  FieldRequest request = {.radius = how.mover.radius, .metric = static_cast<Metric>(how.metric)};
  FLOWNAV_ASSIGN_OR_RETURN(request.profile, ReadByte("profile", how.mover.profile));
  FLOWNAV_ASSIGN_OR_RETURN(request.goal, ReadGoals(goals, goal_count));
  return request;
}

extern "C" {

FLOWNAV_API flownav_result flownav_field_options_init(flownav_field_options* options,
                                                      uint32_t size) {
  return Initialise(__func__, options, size, {});
}

FLOWNAV_API flownav_result flownav_field_create(flownav_world world, const flownav_goal* goals,
                                                uint32_t goal_count,
                                                const flownav_field_options* options,
                                                flownav_field* field) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(field);
    FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request,
                             ReadFieldRequest(goals, goal_count, options));
    FLOWNAV_ASSIGN_OR_RETURN(FlowField made, self.nav.GetField(request));
    field->handle = AddOwnedObject(self, std::move(made));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_field_destroy(flownav_field field) {
  return Destroy(__func__, field);
}

FLOWNAV_API flownav_result flownav_field_sample(flownav_field field, const flownav_vec2* points,
                                                uint32_t count, flownav_sample* samples) {
  return Call(__func__, field, [&](World&, FlowField& flow) {
    FLOWNAV_REQUIRE_ARRAY(samples, count);
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> from, ReadPoints("points", points, count));
    std::vector<FlowSample> found(count);
    FLOWNAV_RETURN_IF_ERROR(flow.Sample(from, absl::MakeSpan(found)));
    std::transform(found.begin(), found.end(), samples, kToC);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_field_prefetch(flownav_field field, const flownav_vec2* points,
                                                  uint32_t count, uint32_t budget,
                                                  flownav_bool* ready) {
  return Call(__func__, field, [&](World&, FlowField& flow) {
    FLOWNAV_REQUIRE(ready);
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> from, ReadPoints("points", points, count));
    *ready = flow.Prefetch(from, std::min<uint32_t>(budget, INT_MAX));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_field_trace(flownav_field field, flownav_vec2 from,
                                               flownav_vec2* points, uint32_t capacity,
                                               uint32_t* count) {
  return Call(__func__, field, [&](World&, FlowField& flow) {
    return WriteList("points", flow.TracePath(FromC(from)), points, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_field_goal_reached(flownav_field field, flownav_vec2 from,
                                                      int32_t* index) {
  return Call(__func__, field, [&](World&, FlowField& flow) {
    FLOWNAV_REQUIRE(index);
    *index = flow.GoalReachedFrom(FromC(from)).value_or(-1);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_field_read(flownav_field field, flownav_rect rect,
                                              uint32_t* states, flownav_vec2* directions,
                                              float* costs, uint32_t count) {
  return Call(__func__, field, [&](World& self, FlowField& flow) {
    const GridGeometry& grid = self.nav.grid();
    FLOWNAV_RETURN_IF_ERROR(internal::CheckValuesFor(grid, FromC(rect), count, "entries"));
    if (FromC(rect) == grid.bounds()) flow.SolveAll();
    for (int y = rect.y; y < rect.y + rect.rows; ++y) {
      for (int x = rect.x; x < rect.x + rect.columns; ++x) {
        const flownav_sample sample = ToC(flow.Sample(grid.CenterOf({x, y})));
        if (states != nullptr) *states++ = sample.state;
        if (directions != nullptr) *directions++ = sample.direction;
        if (costs != nullptr) *costs++ = sample.cost;
      }
    }
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_field_read_distances(flownav_field field, float* distances,
                                                        uint32_t count) {
  return Call(__func__, field, [&](World& self, FlowField& flow) {
    FLOWNAV_REQUIRE_ARRAY(distances, count);
    const GridGeometry& grid = self.nav.grid();
    FLOWNAV_RETURN_IF_ERROR(internal::CheckValuesFor(grid, grid.bounds(), count, "distances"));
    std::ranges::copy(flow.ReadDistances(), distances);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_fields_solve(flownav_world world, const flownav_field* fields,
                                                uint32_t count) {
  return Call(__func__, world, [&](World& self) {
    const auto find = [&](flownav_field field) { return FindField(self, field); };
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<FlowField> all,
                             ReadArray<FlowField>("fields", fields, count, find));
    return self.nav.fields().SolveAll(all);
  });
}

FLOWNAV_API flownav_result flownav_cache_stats_init(flownav_cache_stats* stats, uint32_t size) {
  return Initialise(__func__, stats, size, {});
}

FLOWNAV_API flownav_result flownav_cache_get_stats(flownav_world world,
                                                   flownav_cache_stats* stats) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("stats", stats));
    const FieldStats now = self.nav.fields().stats();
    WriteStruct({.struct_size = 0,
                 .over_budget = now.over_budget,
                 .fields = now.fields,
                 .tiles = now.tiles,
                 .bytes = now.bytes,
                 .budget = now.budget,
                 .hits = now.hits,
                 .misses = now.misses,
                 .tiles_solved = now.tiles_solved,
                 .tiles_repaired = now.tiles_repaired,
                 .restarts = now.restarts,
                 .evictions = now.evictions,
                 .terrain_bytes = now.terrain_bytes,
                 .route_bytes = now.route_bytes},
                stats, SizeOf(stats));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_cache_set_budget(flownav_world world, uint64_t bytes) {
  return Call(__func__, world, [&](World& self) {
    self.nav.fields().SetBudget(ClampToSize(bytes));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_cache_evict(flownav_world world) {
  return Call(__func__, world, [](World& self) {
    self.nav.fields().EvictAll();
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
