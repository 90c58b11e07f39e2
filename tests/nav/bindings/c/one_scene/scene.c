// scene.jsonl in C. It prints the hash after each of its steps.
#include <flownav/flownav_c.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void Check(flownav_result result) {
  if (result == FLOWNAV_OK) return;
  fprintf(stderr, "%s\n", flownav_last_error());
  abort();
}

static void Run(flownav_world world, int ticks) {
  for (int i = 0; i < ticks; ++i) Check(flownav_world_step(world, 0.05f));
  uint64_t hash;
  Check(flownav_world_hash(world, &hash));
  printf("%016" PRIx64 "\n", hash);
}

static flownav_obstacle ObstacleAt(float x, float y, flownav_shape shape) {
  flownav_obstacle obstacle;
  Check(flownav_obstacle_init(&obstacle, sizeof obstacle));
  obstacle.position = (flownav_vec2){x, y};
  obstacle.shape = shape;
  return obstacle;
}

int main(void) {
  flownav_world_options options;
  Check(flownav_world_options_init(&options, sizeof options));
  options.width = 192;
  options.height = 96;
  options.cell_size = 2;
  options.origin = (flownav_vec2){-8, -4};
  flownav_world world;
  Check(flownav_world_create(&options, &world));
  Check(flownav_profile_fill(world, 0, (flownav_rect){40, 0, 2, 36},
                             (flownav_paint){.blocking = FLOWNAV_PAINT_BLOCK}));
  Check(
      flownav_profile_fill(world, 0, (flownav_rect){20, 10, 8, 30}, (flownav_paint){.cost = 2.7f}));

  const flownav_vec2 points[] = {{0, 0}, {20, 4}, {8, 8}, {6, 22}};
  flownav_obstacle obstacles[] = {
      ObstacleAt(30.1f, 40.3f,
                 (flownav_shape){.type = FLOWNAV_SHAPE_CAPSULE, .radius = 3, .length = 14}),
      ObstacleAt(
          100, 60,
          (flownav_shape){.type = FLOWNAV_SHAPE_POLYGON, .points = points, .point_count = 4}),
      ObstacleAt(74, 30, (flownav_shape){.width = 10, .height = 8})};
  obstacles[0].rotation = 0.7f;
  obstacles[0].scene = "camp";
  obstacles[0].user = 9;
  obstacles[1].terrain_cost = 0.6f;
  obstacles[2].deck = 1;
  flownav_obstacle_id obstacle_ids[3];
  for (int i = 0; i < 3; ++i) Check(flownav_obstacle_add(world, &obstacles[i], &obstacle_ids[i]));

  flownav_sensor sensor;
  Check(flownav_sensor_init(&sensor, sizeof sensor));
  sensor.position = (flownav_vec2){20, 30};
  sensor.shape = (flownav_shape){.type = FLOWNAV_SHAPE_CIRCLE, .radius = 12};
  flownav_sensor_id sensor_id;
  Check(flownav_sensor_add(world, &sensor, &sensor_id));

  flownav_agent agents[12];
  for (int i = 0; i < 12; ++i) {
    const int column = i % 3, row = i / 3;
    Check(flownav_agent_init(&agents[i], sizeof agents[i]));
    agents[i].position = (flownav_vec2){3.0f * column, 20 + 3.0f * row};
    agents[i].radius = 0.9f;
    agents[i].speed = 11.3f;
  }
  flownav_agent_id ids[12];
  Check(flownav_agents_add(world, agents, 12, ids));
  Check(flownav_agents_move(world, ids, 12, &(flownav_goal){.position = {170.2f, 50.9f}}, 1, NULL));
  Run(world, 60);

  Check(flownav_obstacle_remove(world, obstacle_ids[2]));
  flownav_order_options how;
  Check(flownav_order_options_init(&how, sizeof how));
  how.has_range = 1;
  how.range = 5;
  const flownav_goal camp = {.type = FLOWNAV_GOAL_RIM_OF, .obstacle = obstacle_ids[0]};
  Check(flownav_agents_move(world, ids, 3, &camp, 1, &how));
  Run(world, 200);
  Check(flownav_world_destroy(world));
  return 0;
}
