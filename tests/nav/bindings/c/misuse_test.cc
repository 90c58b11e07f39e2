// Gives every function each null pointer and each bad handle in turn.
#include <fstream>
#include <functional>
#include <set>
#include <tuple>
#include <type_traits>

#include "tests/nav/bindings/c/support.h"
#include "tests/support/paths.h"

namespace flownav::test {
namespace {

class Misuse : public testing::Test {
 protected:
  // Where an argument lies, so that it can be spoiled.
  struct Slot {
    void* pointer = nullptr;
    uint64_t* handle = nullptr;
  };

  Misuse() {
    const CWorld gone;
    stale_ = {gone.handle().handle, gone.Field(GoalAt(1, 1)).handle, 0, 0, 0};
    flownav_snapshot snapshot = {};
    flownav_undo undo = {};
    EXPECT_C(flownav_snapshot_create(gone, &snapshot));
    EXPECT_C(flownav_profile_edit(gone, 0, nullptr, 0, &undo));
    stale_[2] = snapshot.handle;
    stale_[3] = undo.handle;
    flownav_tile_layer layer = {};
    EXPECT_C(flownav_tile_layer_create(gone, nullptr, 0, nullptr, nullptr, &layer));
    stale_[4] = layer.handle;
  }

  // The arguments are good ones. A pointer that may be null is given as null.
  template <class... Parameters>
  void Sweep(const char* name, flownav_result (*function)(Parameters...),
             std::type_identity_t<Parameters>... arguments) {
    SweepSlots(name, {SlotOf(arguments)...}, [&] { return function(arguments...); });
  }

  void SweepLevels();
  void SweepColliders();
  void SweepGeometry();

  void ExpectEveryFunctionWasSwept() const {
    std::ifstream header(std::string(SourceFolder()) + "/include/flownav/flownav_c.h");
    const std::string start = "FLOWNAV_API flownav_result ";
    std::set<std::string> declared;
    for (std::string line; std::getline(header, line);) {
      if (!line.starts_with(start)) continue;
      declared.insert(line.substr(start.size(), line.find('(') - start.size()));
    }
    EXPECT_EQ(swept_, declared);
  }

  const CWorld world;

 private:
  template <class T>
  static Slot SlotOf(T& argument) {
    if constexpr (std::is_pointer_v<T>) {
      if (argument != nullptr) return {.pointer = &argument};
    }
    if constexpr (requires { argument.handle; }) return {.handle = &argument.handle};
    return {};
  }

  void SweepSlots(const std::string& name, const std::vector<Slot>& slots,
                  absl::FunctionRef<flownav_result()> call) {
    SCOPED_TRACE(name);
    swept_.insert(name);
    const uint64_t hash = world.Hash();
    for (const Slot& slot : slots) {
      if (slot.handle != nullptr) SpoilHandle(*slot.handle, call);
      if (slot.pointer == nullptr) continue;
      void* kept = nullptr;
      std::swap_ranges(static_cast<char*>(slot.pointer),
                       static_cast<char*>(slot.pointer) + sizeof kept,
                       reinterpret_cast<char*>(&kept));
      EXPECT_TRUE(Refused(call(), FLOWNAV_INVALID_ARGUMENT, "is a null pointer"));
      EXPECT_THAT(flownav_last_error(), testing::StartsWith(name + ": "));
      std::memcpy(slot.pointer, &kept, sizeof kept);
    }
    EXPECT_EQ(world.Hash(), hash);
    EXPECT_C(call());
  }

  void SpoilHandle(uint64_t& handle, absl::FunctionRef<flownav_result()> call) const {
    const uint64_t good = std::exchange(handle, 0);
    EXPECT_TRUE(Refused(call(), FLOWNAV_INVALID_HANDLE, "is null"));
    handle = 0xdeadbeefdeadbeef;
    EXPECT_TRUE(Refused(call(), FLOWNAV_INVALID_HANDLE, "was never made"));
    int stale = 0;
    for (const uint64_t other : stale_) {
      handle = other;
      const flownav_result result = call();
      if (Refused(result, FLOWNAV_INVALID_HANDLE, "is stale")) {
        ++stale;
      } else {
        EXPECT_TRUE(Refused(result, FLOWNAV_INVALID_HANDLE, "wrong kind"));
      }
    }
    EXPECT_EQ(stale, 1);
    handle = good;
  }

  std::vector<uint64_t> stale_;  // One of each kind.
  std::set<std::string> swept_;
};

#define SWEEP(function, ...) Sweep(#function, function, __VA_ARGS__)
#define SWEEP_INIT(name) \
  flownav_##name name;   \
  SWEEP(flownav_##name##_init, &name, sizeof name)

void Misuse::SweepLevels() {
  flownav_scene_report scene;
  SWEEP(flownav_world_add_scene, world, "{}", nullptr, &scene);
  SWEEP(flownav_world_format_scene, world, nullptr, &scene);

  SWEEP_INIT(tile_rule);
  SWEEP_INIT(tile_layout);
  SWEEP_INIT(tile_layer_options);
  SWEEP_INIT(export_options);
  tile_rule.name = "rock";
  flownav_tile_layer layer;
  flownav_cell chunk = {};
  uint32_t number = 0;
  uint64_t id = 0;
  flownav_exported exported;
  SWEEP(flownav_tile_layer_create, world, &tile_rule, 1, nullptr, nullptr, &layer);
  SWEEP(flownav_tile_layer_write, layer, {0, 0, 1, 1}, &tile_rule.name, 1, &number, 1);
  SWEEP(flownav_tile_layer_sync, layer, nullptr);
  SWEEP(flownav_tile_layer_chunks, layer, &chunk, 1, &number);
  SWEEP(flownav_tile_layer_evict, layer, &chunk, 1);
  SWEEP(flownav_tile_layer_number, layer, &number);
  SWEEP(flownav_tile_layer_sensor, layer, "rock", &id);
  SWEEP(flownav_export_tiles, layer, nullptr, &exported);
  SWEEP(flownav_tile_layer_destroy, layer);

  const flownav_obstacle building = Building({5, 5}, 2, 2);
  id = world.Add(building);
  SWEEP(flownav_export_cells, world, 0, nullptr, nullptr, &exported);
  SWEEP(flownav_export_obstacles, world, nullptr, &exported);
  SWEEP(flownav_export_obstacles_by_id, world, &id, 1, nullptr, &exported);
  SWEEP(flownav_export_shape, world, &building.shape, {}, 0, nullptr, &exported);
}

void Misuse::SweepColliders() {
  SWEEP_INIT(collider);
  SWEEP_INIT(walker);
  SWEEP_INIT(body);
  SWEEP_INIT(body_options);
  SWEEP_INIT(barrier);
  collider.shape.half_extents = {1, 1, 1};
  uint64_t id = 0;
  uint64_t mark = 0;
  uint32_t count = 0;
  const flownav_vec2 point = {};
  float height = 0;
  SWEEP(flownav_collider_add, world, &collider, &id);
  SWEEP(flownav_collider_update, world, id, &collider);
  SWEEP(flownav_collider_get, world, id, &collider);
  SWEEP(flownav_colliders_list, world, &id, 1, &count);
  SWEEP(flownav_collider_sensors, world, id, &mark, 1, &count);
  SWEEP(flownav_collider_obstacles, world, id, 0, &mark, 1, &count);
  SWEEP(flownav_obstacle_collider, world, mark, &id);
  SWEEP(flownav_collider_remove, world, id);
  SWEEP(flownav_profile_set_walker, world, 1, nullptr);
  SWEEP(flownav_profile_get_walker, world, 0, &walker, &count);
  SWEEP(flownav_query_ground_heights, world, &point, 1, &height);
  SWEEP(flownav_bodies_step, world, &body, 1, 0.1f, nullptr);
  SWEEP(flownav_bodies_step_among, &barrier, 1, &body, 1, 0.1f, nullptr);
}

void Misuse::SweepGeometry() {
  const flownav_grid grid = {4, 4, 1, {}};
  const flownav_shape shape = RectangleShape(1, 1);
  flownav_vec2 point = {};
  flownav_quaternion turn;
  flownav_box box = {};
  flownav_rect run;
  flownav_cell cell;
  uint32_t number = 0;
  SWEEP(flownav_projection_to_screen, {2, 1, {}}, &point, 1, &point);
  SWEEP(flownav_projection_to_logical, {2, 1, {}}, &point, 1, &point);
  SWEEP(flownav_geometry_rotate, point, 1, &point);
  SWEEP(flownav_geometry_yaw, 1, &turn);
  SWEEP(flownav_geometry_push_circle_out_of_box, point, 1, box, &point);
  SWEEP(flownav_geometry_segment_hits_box, point, point, box, &number);
  SWEEP(flownav_geometry_bounds, &shape, {}, 0, &box);
  SWEEP(flownav_geometry_cells_covered, grid, &shape, {}, 0, &run, 1, &number);
  SWEEP(flownav_geometry_cell_at, grid, {}, &cell);
  SWEEP(flownav_geometry_center_of, grid, cell, &point);
}

TEST_F(Misuse, EveryFunctionRefusesNullPointersAndBadHandles) {
  SWEEP_INIT(world_options);
  SWEEP_INIT(map_options);
  SWEEP_INIT(edit);
  SWEEP_INIT(obstacle);
  SWEEP_INIT(field_options);
  SWEEP_INIT(cache_stats);
  SWEEP_INIT(tick_times);
  SWEEP_INIT(ray);
  SWEEP_INIT(agent);
  SWEEP_INIT(agent_arrays);
  SWEEP_INIT(order_options);
  SWEEP_INIT(sensor);
  uint32_t count = 0;
  uint64_t number = 0;
  flownav_bool truth = 0;
  uint64_t ids[8];
  const flownav_rect cell = {1, 1, 1, 1};
  const flownav_vec2 point = {5, 5};
  const flownav_box box = {{0, 0}, {9, 9}};

  flownav_world other;
  world_options.width = world_options.height = 4;
  SWEEP(flownav_world_create, &world_options, &other);
  SWEEP(flownav_world_destroy, other);
  const std::string map = testing::TempDir() + "c_api_misuse.map";
  std::ofstream(map) << "type octile\nheight 1\nwidth 2\nmap\n.@\n";
  SWEEP(flownav_world_load_map, map.c_str(), nullptr, nullptr, &other);
  EXPECT_C(flownav_world_destroy(other));
  map_options.tile_classes = 1;
  ASSERT_C(flownav_world_load_map(map.c_str(), &map_options, nullptr, &other));
  SWEEP_INIT(map_info);
  flownav_tile_classes classes;
  SWEEP(flownav_world_map_info, other, &map_info);
  SWEEP(flownav_world_tile_classes, other, &classes);
  EXPECT_C(flownav_world_destroy(other));
  std::remove(map.c_str());
  std::string bytes = world.Save();
  SWEEP(flownav_world_save, world, bytes.data(), bytes.size(), &number);
  SWEEP(flownav_world_load, bytes.data(), bytes.size(), nullptr, &other);
  EXPECT_C(flownav_world_destroy(other));
  flownav_grid grid;
  const char* warning = nullptr;
  SWEEP(flownav_world_grid, world, &grid);
  SWEEP(flownav_world_warnings, world, &warning, 1, &count);
  SWEEP(flownav_world_step, world, 0.05f);
  SWEEP(flownav_world_tick, world, &number);
  flownav_tick_times times = Defaults(flownav_tick_times_init);
  SWEEP(flownav_world_tick_times, world, &times);
  SWEEP(flownav_world_hash, world, &number);
  SWEEP(flownav_world_remove_scene, world, "town", nullptr);
  flownav_snapshot snapshot;
  SWEEP(flownav_snapshot_create, world, &snapshot);
  SWEEP(flownav_snapshot_restore, snapshot);
  SWEEP(flownav_snapshot_destroy, snapshot);

  float cost = 2;
  flownav_view view = {};
  flownav_undo undo;
  SWEEP(flownav_profile_fill, world, 0, cell, kBlock);
  SWEEP(flownav_profile_write, world, 0, cell, &cost, 1);
  SWEEP(flownav_profile_read, world, 0, cell, &cost, 1);
  uint8_t opaque = 0;
  SWEEP(flownav_profile_read_opaque, world, 0, cell, &opaque, 1);
  SWEEP(flownav_profile_reset, world, 0);
  SWEEP(flownav_profile_edit, world, 0, &edit, 1, nullptr);
  ASSERT_C(flownav_profile_edit(world, 0, &edit, 1, &undo));
  SWEEP(flownav_undo_apply, undo);
  SWEEP(flownav_undo_destroy, undo);
  SWEEP(flownav_profile_revision, world, 0, &number);
  SWEEP(flownav_profile_chunk_revision, world, 0, {1, 1}, &number);
  SWEEP(flownav_profile_set_view, world, 1, view);
  SWEEP(flownav_profile_get_view, world, 1, &view);

  uint64_t id = 0;
  flownav_obstacle_summary summary;
  SWEEP(flownav_obstacle_add, world, &obstacle, &id);
  SWEEP(flownav_obstacle_update, world, id, &obstacle);
  SWEEP(flownav_obstacle_get, world, id, &obstacle);
  SWEEP(flownav_obstacles_list, world, ids, 8, &count);
  SWEEP(flownav_obstacles_live, world, &summary, 1, &count);
  SWEEP(flownav_obstacles_in_box, world, box, kUsualGroups, &summary, 1, &count);
  SWEEP(flownav_obstacle_remove, world, id);

  const flownav_goal goal = GoalAt(9, 9);
  flownav_field field;
  flownav_sample sample;
  flownav_vec2 points[8];
  flownav_ray_hit hit;
  int32_t index = 0;
  SWEEP(flownav_field_create, world, &goal, 1, nullptr, &field);
  SWEEP(flownav_field_sample, field, &point, 1, &sample);
  SWEEP(flownav_field_prefetch, field, &point, 1, 10, &truth);
  SWEEP(flownav_field_trace, field, point, points, 8, &count);
  SWEEP(flownav_field_goal_reached, field, point, &index);
  SWEEP(flownav_fields_solve, world, &field, 1);
  std::vector<float> distances(size_t{64} * 32);
  SWEEP(flownav_field_read, field, cell, nullptr, nullptr, nullptr, 1);
  SWEEP(flownav_field_read_distances, field, distances.data(), distances.size());
  SWEEP(flownav_query_preview, world, &obstacle, &goal, 1, nullptr, &point, 1, nullptr, &truth);
  SWEEP(flownav_field_destroy, field);
  SWEEP(flownav_cache_get_stats, world, &cache_stats);
  SWEEP(flownav_cache_set_budget, world, 1 << 20);
  SWEEP(flownav_cache_evict, world);
  SWEEP(flownav_query_lines_clear, world, &ray, 1, &truth);
  SWEEP(flownav_query_raycast, world, &ray, 1, &hit);
  SWEEP(flownav_query_reachable, world, point, point, {}, &truth);
  SWEEP(flownav_query_nearest_reachable, world, point, point, {}, points);
  SWEEP(flownav_query_find_path, world, point, point, {}, points, nullptr, 8, &count, nullptr);
  SWEEP(flownav_query_prepare_routes, world, {});

  flownav_agent_event event;
  agent.external = 1;
  SWEEP(flownav_agents_add, world, &agent, 1, &id);
  SWEEP(flownav_agent_update, world, id, &agent);
  SWEEP(flownav_agent_teleport, world, id, point);
  SWEEP(flownav_agents_set_positions, world, &id, 1, &point);
  SWEEP(flownav_agent_get, world, id, nullptr, nullptr);
  SWEEP(flownav_agents_read, world, &agent_arrays, 1, &count);
  SWEEP(flownav_agents_in_circle, world, point, 1, kUsualGroups, ids, 8, &count);
  SWEEP(flownav_agents_in_box, world, box, kUsualGroups, ids, 8, &count);
  SWEEP_INIT(nearest_options);
  SWEEP(flownav_agents_nearest, world, &id, 1, 5, nullptr, ids);
  SWEEP(flownav_agents_move, world, &id, 1, &goal, 1, nullptr);
  flownav_goal present;
  SWEEP(flownav_agent_get_order, world, id, nullptr, nullptr, &present, 1, &count);
  flownav_vec2 spot;
  SWEEP(flownav_agents_free_spots, world, point, flownav_mover{0, 1}, 1, &spot, 1, &count);
  SWEEP(flownav_agents_face, world, &id, 1, point);
  SWEEP(flownav_agents_set_speed, world, &id, 1, 5);
  SWEEP(flownav_agent_set_active, world, id, 0);
  SWEEP(flownav_agents_follow, world, &id, 1, world.AddAgent({9, 9}), nullptr);
  SWEEP(flownav_agents_hold, world, &id, 1);
  SWEEP(flownav_agents_stop, world, &id, 1);
  SWEEP(flownav_agents_events, world, &event, 1, &count);
  SWEEP(flownav_agents_event_obstacles, world, ids, 8, &count);
  flownav_link_crossing on_link;
  SWEEP(flownav_agent_get_crossing, world, id, &on_link);
  SWEEP(flownav_agents_hold_on_link, world, &id, 1, 0);
  SWEEP(flownav_agents_event_links, world, ids, 8, &count);
  SWEEP(flownav_agent_remove, world, id);

  SWEEP_INIT(link);
  flownav_sample_link sample_link;
  SWEEP(flownav_link_add, world, &link, &id);
  SWEEP(flownav_link_get, world, id, &link);
  SWEEP(flownav_links_list, world, ids, 8, &count);
  SWEEP(flownav_field_sample_links, world.Field(goal), &point, 1, &sample_link);
  SWEEP(flownav_link_remove, world, id);

  const uint8_t held = 1;
  flownav_sensor_event crossing;
  SWEEP(flownav_sensor_add, world, &sensor, &id);
  SWEEP(flownav_sensor_update, world, id, &sensor);
  SWEEP(flownav_sensor_set_cells, world, id, cell, &held, 1);
  SWEEP(flownav_sensor_get, world, id, &sensor);
  flownav_rect runs[8];
  SWEEP(flownav_sensor_get_cells, world, id, runs, 8, &count);
  SWEEP(flownav_sensor_agents, world, id, ids, 8, &count);
  SWEEP(flownav_sensors_list, world, ids, 8, &count);
  SWEEP(flownav_sensors_events, world, &crossing, 1, &count);
  SWEEP(flownav_sensor_remove, world, id);

  SWEEP_INIT(viewer);
  SWEEP(flownav_viewer_add, world, &viewer, &id);
  SWEEP(flownav_viewer_update, world, id, &viewer);
  SWEEP(flownav_viewer_get, world, id, &viewer);
  SWEEP(flownav_viewers_list, world, ids, 8, &count);
  SWEEP(flownav_vision_at, world, 0, &viewer.position, 1, &opaque);
  SWEEP(flownav_vision_read, world, 0, cell, &opaque, 1);
  SWEEP(flownav_vision_set_explored, world, 0, cell, 1);
  SWEEP(flownav_viewer_remove, world, id);

  SweepLevels();
  SweepColliders();
  SweepGeometry();
  ExpectEveryFunctionWasSwept();
}

TEST_F(Misuse, NullPointersInsideStructsAreNamed) {
  const auto add = [&](void (*spoil)(flownav_obstacle&)) {
    flownav_obstacle obstacle = Building({5, 5}, 2, 2);
    spoil(obstacle);
    flownav_obstacle_id id = 0;
    return flownav_obstacle_add(world, &obstacle, &id);
  };
  EXPECT_TRUE(Refused(add([](flownav_obstacle& o) { o.profile_count = 1; }),
                      FLOWNAV_INVALID_ARGUMENT, "obstacle.profiles is a null pointer"));
  EXPECT_TRUE(Refused(add([](flownav_obstacle& o) { o.property_count = 1; }),
                      FLOWNAV_INVALID_ARGUMENT, "obstacle.properties is a null pointer"));
  EXPECT_TRUE(Refused(add([](flownav_obstacle& o) {
                        static const flownav_property kProperty = {"owner", nullptr};
                        o.properties = &kProperty;
                        o.property_count = 1;
                      }),
                      FLOWNAV_INVALID_ARGUMENT, "properties[0]: value is a null pointer"));
  EXPECT_TRUE(Refused(add([](flownav_obstacle& o) {
                        o.shape.type = FLOWNAV_SHAPE_POLYGON;
                        o.shape.point_count = 3;
                      }),
                      FLOWNAV_INVALID_ARGUMENT, "shape.points is a null pointer"));
  EXPECT_TRUE(Refused(add([](flownav_obstacle& o) {
                        o.shape.type = FLOWNAV_SHAPE_COMPOUND;
                        o.shape.part_count = 1;
                      }),
                      FLOWNAV_INVALID_ARGUMENT, "shape.parts is a null pointer"));

  flownav_edit tiles = Defaults(flownav_edit_init);
  tiles.type = FLOWNAV_EDIT_TILES;
  tiles.table_count = 1;
  EXPECT_TRUE(Refused(flownav_profile_edit(world, 0, &tiles, 1, nullptr), FLOWNAV_INVALID_ARGUMENT,
                      "edits[0]: table is a null pointer"));
  tiles.id_count = 1;
  EXPECT_TRUE(Refused(flownav_profile_edit(world, 0, &tiles, 1, nullptr), FLOWNAV_INVALID_ARGUMENT,
                      "edits[0]: ids is a null pointer"));
}

TEST_F(Misuse, ADestroyedHandleStaysStaleWhateverIsMadeLater) {
  const CWorld first;
  const flownav_field field = world.Field(GoalAt(1, 1));
  ASSERT_C(flownav_world_destroy(first));
  ASSERT_C(flownav_field_destroy(field));
  for (int i = 0; i < 20; ++i) {
    const CWorld later;
    world.Field(GoalAt(1, 1));
    EXPECT_TRUE(Refused(flownav_world_destroy(first), FLOWNAV_INVALID_HANDLE, "was destroyed"));
    EXPECT_TRUE(Refused(flownav_field_destroy(field), FLOWNAV_INVALID_HANDLE, "was destroyed"));
    EXPECT_C(flownav_world_step(later, 0));
  }
}

TEST_F(Misuse, ALiveHandleOfAnotherKindOrWorldIsRefused) {
  const CWorld other;
  flownav_field field = other.Field(GoalAt(1, 1));
  EXPECT_TRUE(
      Refused(flownav_world_destroy({field.handle}), FLOWNAV_INVALID_HANDLE, "kind: field"));
  EXPECT_TRUE(Refused(flownav_fields_solve(world, &field, 1), FLOWNAV_INVALID_HANDLE,
                      "is another world's"));
  EXPECT_C(flownav_field_destroy(field));
  EXPECT_TRUE(Refused(flownav_fields_solve(other, &field, 1), FLOWNAV_INVALID_HANDLE, "is stale"));
}

TEST_F(Misuse, StaleIdsAreNotFound) {
  const flownav_obstacle_id obstacle = world.Add(Building({5, 5}, 2, 2));
  const flownav_agent_id agent = world.AddAgent({9, 9});
  ASSERT_C(flownav_obstacle_remove(world, obstacle));
  ASSERT_C(flownav_agent_remove(world, agent));
  world.Add(Building({5, 5}, 2, 2));
  world.AddAgent({9, 9});
  EXPECT_TRUE(Refused(flownav_obstacle_remove(world, obstacle), FLOWNAV_NOT_FOUND, "stale"));
  EXPECT_TRUE(Refused(flownav_agents_hold(world, &agent, 1), FLOWNAV_NOT_FOUND, "stale"));
  EXPECT_TRUE(Refused(flownav_sensor_remove(world, 7), FLOWNAV_NOT_FOUND, "7"));
}

TEST_F(Misuse, NumbersThatNameNothingAreRefusedAndNotWrapped) {
  EXPECT_TRUE(
      Refused(flownav_profile_reset(world, 256), FLOWNAV_INVALID_ARGUMENT, "profile is 256"));
  EXPECT_TRUE(Refused(flownav_profile_fill(world, 0, {}, {3, 0}), FLOWNAV_INVALID_ARGUMENT,
                      "blocking is 3"));
  flownav_field field;
  flownav_goal goal = GoalAt(1, 1);
  flownav_field_options options = Defaults(flownav_field_options_init);
  options.metric = 256;
  EXPECT_TRUE(Refused(flownav_field_create(world, &goal, 1, &options, &field),
                      FLOWNAV_INVALID_ARGUMENT, "metric is 256"));
  goal.type = 4;
  EXPECT_TRUE(Refused(flownav_field_create(world, &goal, 1, nullptr, &field),
                      FLOWNAV_INVALID_ARGUMENT, "goals[0]: type is 4"));
  goal.type = FLOWNAV_GOAL_WITHIN;
  goal.shape.type = 8;
  EXPECT_TRUE(Refused(flownav_field_create(world, &goal, 1, nullptr, &field),
                      FLOWNAV_INVALID_ARGUMENT, "the shape's type is 8"));
  EXPECT_STREQ(flownav_result_name(99), "an unknown result");
}

}  // namespace
}  // namespace flownav::test
