// A whole game in small, in C: a squad marches on a base, and a wall goes up across its way.
//
//   cc game_loop.c $(pkg-config --cflags --libs flownav)
#include <flownav/flownav_c.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { kSquadSize = 20, kMostTicks = 2000 };

// A game would show the message. Here any error ends the program.
static void Check(flownav_result result) {
  if (result == FLOWNAV_OK) return;
  fprintf(stderr, "%s: %s\n", flownav_result_name(result), flownav_last_error());
  exit(EXIT_FAILURE);
}

static flownav_world MakeWorld(void) {
  flownav_world_options options;
  Check(flownav_world_options_init(&options, sizeof options));
  options.width = 128;
  options.height = 64;
  flownav_world world;
  Check(flownav_world_create(&options, &world));

  const flownav_rect mud = {.x = 30, .y = 0, .columns = 10, .rows = 40};
  Check(flownav_profile_fill(world, 0, mud, (flownav_paint){.cost = 3}));
  return world;
}

static void SendSquad(flownav_world world) {
  flownav_agent agents[kSquadSize];
  for (int i = 0; i < kSquadSize; ++i) {
    const int column = i / 4, row = i % 4;
    Check(flownav_agent_init(&agents[i], sizeof agents[i]));
    agents[i].position = (flownav_vec2){4.0f + column, 30.0f + row};
    agents[i].speed = 4;
  }
  flownav_agent_id squad[kSquadSize];
  Check(flownav_agents_add(world, agents, kSquadSize, squad));

  const flownav_goal base = {.type = FLOWNAV_GOAL_AT, .position = {120, 32}};
  Check(flownav_agents_move(world, squad, kSquadSize, &base, 1, NULL));
}

static void BuildWall(flownav_world world) {
  flownav_obstacle wall;
  Check(flownav_obstacle_init(&wall, sizeof wall));
  wall.position = (flownav_vec2){80, 40};
  wall.shape = (flownav_shape){.type = FLOWNAV_SHAPE_RECTANGLE, .width = 2, .height = 48};
  flownav_obstacle_id id;
  Check(flownav_obstacle_add(world, &wall, &id));
}

static int CountArrivals(flownav_world world) {
  flownav_agent_event events[4 * kSquadSize];
  uint32_t count;
  Check(flownav_agents_events(world, events, 4 * kSquadSize, &count));
  int arrivals = 0;
  for (uint32_t i = 0; i < count; ++i) arrivals += events[i].type == FLOWNAV_EVENT_ARRIVED;
  return arrivals;
}

// Stands for the game's renderer.
static void Draw(flownav_world world, int tick) {
  flownav_vec2 positions[kSquadSize] = {{0, 0}};
  flownav_agent_arrays arrays;
  Check(flownav_agent_arrays_init(&arrays, sizeof arrays));
  arrays.positions = positions;
  uint32_t count;
  Check(flownav_agents_read(world, &arrays, kSquadSize, &count));
  printf("%3d s: the first unit is at (%.1f, %.1f)\n", tick / 20, positions[0].x, positions[0].y);
}

int main(void) {
  const flownav_world world = MakeWorld();
  SendSquad(world);

  int tick = 0, arrived = 0;
  while (arrived < kSquadSize && tick < kMostTicks) {
    if (tick == 200) BuildWall(world);  // The field is repaired, and the squad turns.
    Check(flownav_world_step(world, 0.05f));
    arrived += CountArrivals(world);
    if (++tick % 100 == 0) Draw(world, tick);
  }

  uint64_t hash;
  Check(flownav_world_hash(world, &hash));
  printf("%d of %d arrived after %d ticks\n", arrived, kSquadSize, tick);
  printf("hash %016" PRIx64 "\n", hash);
  Check(flownav_world_destroy(world));
  return arrived == kSquadSize ? EXIT_SUCCESS : EXIT_FAILURE;
}
