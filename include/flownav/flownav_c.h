// flownav for C99, and for any language that can call C. Link flownav::c, or `pkg-config flownav`.
//
// The calls mirror the C++ headers beside this one, which give the ranges and the details. These
// rules hold for all of them:
//
// - A call returns FLOWNAV_OK or an error, which flownav_last_error describes. One that fails
//   changes nothing, neither the world nor its outputs; but see FLOWNAV_OUT_OF_MEMORY.
// - No pointer may be null, unless its comment allows it or its count is 0. None is kept after the
//   call. Text is UTF-8.
// - A struct that starts with `struct_size` may grow in later releases. Fill it with its _init
//   function before any use, also as an output. All other structs are fixed.
// - Later releases may add constants, so expect a result, state, event or shape that is not here.
// - A flownav_box that a call takes may have any two opposite corners.
// - A list comes back through an array, its `capacity` and a `count`. A null array with a capacity
//   of 0 asks for the count alone. An array that is too short gives FLOWNAV_BUFFER_TOO_SMALL, and
//   the count that it needs.
// - Any thread may call. Calls on one world take turns, and separate worlds run side by side.
#ifndef FLOWNAV_FLOWNAV_C_H_
#define FLOWNAV_FLOWNAV_C_H_

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.
#include <stdint.h>

#if defined(_WIN32) && defined(FLOWNAV_BUILDING_C_API)
#define FLOWNAV_API __declspec(dllexport)
#elif defined(_WIN32)
#define FLOWNAV_API __declspec(dllimport)
#elif defined(__GNUC__)
#define FLOWNAV_API __attribute__((visibility("default")))
#else
#define FLOWNAV_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Versions and errors ------------------------------------------------------------------------

// Rises with each release that adds to this header. See docs/compatibility.md.
#define FLOWNAV_API_VERSION 2

// The FLOWNAV_API_VERSION of the library that is loaded.
FLOWNAV_API uint32_t flownav_api_version(void);
// Its release, such as "0.1.0".
FLOWNAV_API const char* flownav_version(void);
// Rises with any release that changes a hash. Peers that differ in it cannot play together.
FLOWNAV_API uint32_t flownav_simulation_version(void);

typedef uint32_t flownav_result;
enum {
  FLOWNAV_OK = 0,
  FLOWNAV_INVALID_ARGUMENT = 1,     // Such as a null pointer, or a number that is not finite.
  FLOWNAV_INVALID_HANDLE = 2,       // Zero, destroyed, never made, or of another kind or world.
  FLOWNAV_NOT_FOUND = 3,            // A stale id, or a missing file.
  FLOWNAV_OUT_OF_RANGE = 4,         // Off the grid.
  FLOWNAV_LIMIT_EXCEEDED = 5,       // The world is full, or a file is too large. See limits.h.
  FLOWNAV_FAILED_PRECONDITION = 6,  // The arguments are sound, but the world is not ready for them.
  FLOWNAV_PERMISSION_DENIED = 7,    // A file that may not be read.
  FLOWNAV_DATA_LOSS = 8,            // A damaged save.
  FLOWNAV_UNSUPPORTED = 9,          // Such as a save or a struct from a later release.
  FLOWNAV_BUFFER_TOO_SMALL = 10,
  // These two stop a call half way, so its world is lost: it refuses every further call but
  // flownav_world_destroy. Treat the first as fatal, since even that call may then be unsafe.
  FLOWNAV_OUT_OF_MEMORY = 11,
  FLOWNAV_INTERNAL = 12
};

// What was wrong with this thread's last failed call. Never null, and valid until its next failure.
FLOWNAV_API const char* flownav_last_error(void);
// Such as "FLOWNAV_NOT_FOUND". Never null.
FLOWNAV_API const char* flownav_result_name(flownav_result result);

// ---- Handles and values -------------------------------------------------------------------------

// A handle is a number that is never used twice, so a stale one is always an error. Zero names
// nothing. Destroying a world also destroys its fields, snapshots and undos.
typedef struct flownav_world {
  uint64_t handle;
} flownav_world;
typedef struct flownav_field {
  uint64_t handle;
} flownav_field;
typedef struct flownav_snapshot {
  uint64_t handle;
} flownav_snapshot;
typedef struct flownav_undo {
  uint64_t handle;
} flownav_undo;

// Ids belong to one world and are saved with it. They are below 2^53, and zero names nothing.
typedef uint64_t flownav_obstacle_id;
typedef uint64_t flownav_agent_id;
typedef uint64_t flownav_sensor_id;
typedef uint64_t flownav_viewer_id;
typedef uint64_t flownav_link_id;

// Any value but 0 is true. The library writes 0 or 1.
typedef uint32_t flownav_bool;

// World units.
typedef struct flownav_vec2 {
  float x, y;
} flownav_vec2;
typedef struct flownav_box {
  flownav_vec2 low, high;
} flownav_box;

// Columns and rows.
typedef struct flownav_cell {
  int32_t x, y;
} flownav_cell;
typedef struct flownav_rect {
  int32_t x, y, columns, rows;
} flownav_rect;

// Two things interact only when each one's membership shares a bit with the other's filter. The
// default is {FLOWNAV_GROUP_DEFAULT, FLOWNAV_ALL_GROUPS}.
typedef struct flownav_groups {
  uint32_t membership, filter;
} flownav_groups;
enum {
  FLOWNAV_GROUP_DEFAULT = 0x01,
  FLOWNAV_GROUP_PLAYER = 0x02,
  FLOWNAV_GROUP_ENEMY = 0x04,
  FLOWNAV_GROUP_PROJECTILE = 0x08,
  FLOWNAV_GROUP_TRIGGER = 0x10,
  FLOWNAV_GROUP_ENVIRONMENT = 0x20,
  FLOWNAV_GROUP_INTERACTIVE = 0x40,
  FLOWNAV_GROUP_VEHICLE = 0x80
};
#define FLOWNAV_ALL_GROUPS 0xffffffffu

// Each type reads only the members that are named beside it.
enum {
  FLOWNAV_SHAPE_RECTANGLE = 0,  // width, height
  FLOWNAV_SHAPE_CIRCLE = 1,     // radius
  FLOWNAV_SHAPE_CAPSULE = 2,    // radius, length: along x, between the centres of its ends
  FLOWNAV_SHAPE_ELLIPSE = 3,    // width, height
  FLOWNAV_SHAPE_POLYGON = 4,    // points
  FLOWNAV_SHAPE_POLYLINE = 5,   // points, closed
  FLOWNAV_SHAPE_POINT = 6,      // It covers nothing.
  FLOWNAV_SHAPE_COMPOUND = 7    // parts
};
typedef struct flownav_shape {
  uint32_t type;
  float width, height, radius, length;
  flownav_bool closed;
  uint32_t point_count, part_count;
  const flownav_vec2* points;
  const struct flownav_shape_part* parts;
} flownav_shape;

// A shape that is turned about its own origin, and then moved.
typedef struct flownav_shape_part {
  flownav_shape shape;
  flownav_vec2 offset;
  float rotation;  // Radians. A positive one turns +x toward +y.
} flownav_shape_part;

// ---- Worlds -------------------------------------------------------------------------------------

// How flownav borrows the game's threads. It must call job(job_data, i) once for each i below
// `count`, in any order and on any threads, and return when all have returned. It must not call
// the world that called it. No result depends on how the jobs are spread.
typedef void (*flownav_job)(void* job_data, uint32_t index);
typedef void (*flownav_parallel_for)(void* context, uint32_t count, flownav_job job,
                                     void* job_data);

typedef struct flownav_world_options {
  uint32_t struct_size;
  float width, height;  // World units.
  float cell_size;      // Defaults to 1.
  flownav_vec2 origin;
  uint64_t field_cache_bytes;  // Defaults to 256 MiB.
  // Null runs serially. These two are kept, and must stay valid until the world is destroyed.
  flownav_parallel_for parallel_for;
  void* parallel_context;
} flownav_world_options;

typedef struct flownav_grid {
  int32_t columns, rows;
  float cell_size;
  flownav_vec2 origin;
} flownav_grid;

// Like every _init function, it takes the size of the caller's struct and gives each member its
// default. That is zero unless a comment says otherwise.
FLOWNAV_API flownav_result flownav_world_options_init(flownav_world_options* options,
                                                      uint32_t size);
FLOWNAV_API flownav_result flownav_world_create(const flownav_world_options* options,
                                                flownav_world* world);
FLOWNAV_API flownav_result flownav_world_destroy(flownav_world world);
FLOWNAV_API flownav_result flownav_world_grid(flownav_world world, flownav_grid* grid);
// Moves the agents on by `dt` seconds, as one tick.
FLOWNAV_API flownav_result flownav_world_step(flownav_world world, float dt);
FLOWNAV_API flownav_result flownav_world_tick(flownav_world world, uint64_t* tick);
// Removes every obstacle and sensor of a scene. `removed` gets their number, and may be null.
FLOWNAV_API flownav_result flownav_world_remove_scene(flownav_world world, const char* scene,
                                                      uint32_t* removed);

// The seconds that the last step took, by phase. Never feed them to a simulation.
typedef struct flownav_tick_times {
  uint32_t struct_size;
  float orders, routes, aims, steering, contact, arrival, sensors, total;
  float traffic;  // A part of `routes`.
  float vision;   // A part of `total`.
} flownav_tick_times;

FLOWNAV_API flownav_result flownav_tick_times_init(flownav_tick_times* times, uint32_t size);
FLOWNAV_API flownav_result flownav_world_tick_times(flownav_world world, flownav_tick_times* times);

// ---- Maps ---------------------------------------------------------------------------------------

// What a layer, a tile or object class, or an IntGrid value does to a profile.
typedef struct flownav_map_rule {
  const char* name;
  uint32_t profile;
  flownav_bool blocked;
  float cost;  // Ignored if `blocked` is set.
} flownav_map_rule;

typedef struct flownav_map_name {
  const char* name;
  uint32_t profile;
} flownav_map_name;

typedef struct flownav_map_options {
  uint32_t struct_size;
  float cell_size;  // 0 gives one cell to a tile, or finer cells where those would close a way.
  // Which of an LDtk world's depths to load. Without one, it is that nearest to 0.
  flownav_bool has_depth;
  int32_t depth;
  const char* level;  // One level or world of an LDtk project. May be null.
  const char* root;   // No file outside this folder is read. May be null.
  // They add to the usual conventions, which hold for profile 0 and for each that has a rule.
  const flownav_map_rule* rules;
  uint32_t rule_count;
  uint32_t reserved;  // Leave it 0.
  // What stops neither sight nor bullets, besides water, pits and `blocks_sight = false`.
  const flownav_map_name* see_through;
  uint64_t see_through_count;
  // The profiles on which only the rules count.
  const uint32_t* without_conventions;
  uint64_t without_conventions_count;
} flownav_map_options;

FLOWNAV_API flownav_result flownav_map_options_init(flownav_map_options* options, uint32_t size);
// Makes a world from a map file of any format that flownav reads. Either options may be null. Of
// `options`, only the cache and the job system are read.
FLOWNAV_API flownav_result flownav_world_load_map(const char* path,
                                                  const flownav_map_options* map_options,
                                                  const flownav_world_options* options,
                                                  flownav_world* world);
// Warnings about content that loaded, but is probably a mistake. The strings last as long as the
// world.
FLOWNAV_API flownav_result flownav_world_warnings(flownav_world world, const char** warnings,
                                                  uint32_t capacity, uint32_t* count);

// ---- Hashes, saves and snapshots ----------------------------------------------------------------

// Equal on every machine that has made the same calls, in whatever language.
FLOWNAV_API flownav_result flownav_world_hash(flownav_world world, uint64_t* hash);
// The whole simulation state, as a list of bytes.
FLOWNAV_API flownav_result flownav_world_save(flownav_world world, void* bytes, uint64_t capacity,
                                              uint64_t* size);
// `options` may be null. Only its cache and job system are read.
FLOWNAV_API flownav_result flownav_world_load(const void* bytes, uint64_t size,
                                              const flownav_world_options* options,
                                              flownav_world* world);

// For rollback. A snapshot shares all that is unchanged with its world, and can be restored to it
// any number of times. Fields survive that.
FLOWNAV_API flownav_result flownav_snapshot_create(flownav_world world, flownav_snapshot* snapshot);
FLOWNAV_API flownav_result flownav_snapshot_restore(flownav_snapshot snapshot);
FLOWNAV_API flownav_result flownav_snapshot_destroy(flownav_snapshot snapshot);

// ---- Profiles -----------------------------------------------------------------------------------
// A profile is a number from 0 to 255. These calls write its manual edits, each as one revision,
// and read the combined result of those and the obstacles.

enum {
  FLOWNAV_PAINT_KEEP = 0,
  FLOWNAV_PAINT_BLOCK = 1,
  FLOWNAV_PAINT_UNBLOCK = 2,
  // A blocked cell stops sight and bullets unless it is see-through. With neither, that is kept.
  FLOWNAV_PAINT_SEE_THROUGH = 0x100,
  FLOWNAV_PAINT_OPAQUE = 0x200
};
typedef struct flownav_paint {
  uint32_t blocking;  // One of the first three above, to which one of the last two may be added.
  float cost;         // 1 is normal, 3 is three times as slow. 0 keeps the cost.
} flownav_paint;

typedef struct flownav_tile_paint {
  uint32_t id;
  flownav_paint paint;
} flownav_tile_paint;

// Each type reads only the members that are named beside it.
enum {
  FLOWNAV_EDIT_RECT = 0,   // paint, rect
  FLOWNAV_EDIT_LINE = 1,   // paint, from, to
  FLOWNAV_EDIT_SHAPE = 2,  // paint, shape, position, rotation
  FLOWNAV_EDIT_FLOOD = 3,  // paint, from
  // rect, ids: one for each cell, row by row; table; paint: for an id that is not in the table.
  // What a tile's paint would keep becomes open, at cost 1, and not see-through.
  FLOWNAV_EDIT_TILES = 4,
  FLOWNAV_EDIT_COPY = 5  // source, footprints
};
typedef struct flownav_edit {
  uint32_t struct_size;
  uint32_t type;
  flownav_paint paint;
  flownav_rect rect;
  flownav_cell from, to;
  flownav_shape shape;
  flownav_vec2 position;
  float rotation;
  uint32_t source;  // The profile to copy.
  const uint32_t* ids;
  const flownav_tile_paint* table;
  uint32_t id_count, table_count;
  flownav_bool footprints;  // Defaults to 1. With 0, only the ground beneath obstacles is copied.
  uint32_t reserved;        // Leave it 0.
} flownav_edit;

FLOWNAV_API flownav_result flownav_profile_fill(flownav_world world, uint32_t profile,
                                                flownav_rect rect, flownav_paint paint);
// One cost for each cell of `rect`, row by row. Infinity stands for a blocked cell.
FLOWNAV_API flownav_result flownav_profile_write(flownav_world world, uint32_t profile,
                                                 flownav_rect rect, const float* costs,
                                                 uint32_t count);
FLOWNAV_API flownav_result flownav_profile_read(flownav_world world, uint32_t profile,
                                                flownav_rect rect, float* costs, uint32_t count);
// Likewise 1 for each cell that itself stops sight and bullets, and otherwise 0.
FLOWNAV_API flownav_result flownav_profile_read_opaque(flownav_world world, uint32_t profile,
                                                       flownav_rect rect, uint8_t* opaque,
                                                       uint32_t count);
// Clears all manual edits. Obstacles stay.
FLOWNAV_API flownav_result flownav_profile_reset(flownav_world world, uint32_t profile);

FLOWNAV_API flownav_result flownav_edit_init(flownav_edit* edit, uint32_t size);
// Makes `edits` in order, or none of them if any is bad. `undo` may be null.
FLOWNAV_API flownav_result flownav_profile_edit(flownav_world world, uint32_t profile,
                                                const flownav_edit* edits, uint32_t count,
                                                flownav_undo* undo);
// Undoes the edits. The next call redoes them, and so on.
FLOWNAV_API flownav_result flownav_undo_apply(flownav_undo undo);
FLOWNAV_API flownav_result flownav_undo_destroy(flownav_undo undo);

// It rises when a cell's combined value changes, and only then.
FLOWNAV_API flownav_result flownav_profile_revision(flownav_world world, uint32_t profile,
                                                    uint64_t* revision);
// The revision at which the 32x32 chunk that holds `cell` last changed.
FLOWNAV_API flownav_result flownav_profile_chunk_revision(flownav_world world, uint32_t profile,
                                                          flownav_cell cell, uint64_t* revision);

// Makes a profile show another, live, without the obstacles that are in any of some groups.
typedef struct flownav_view {
  flownav_bool active;  // 0 for a plain profile.
  uint32_t base;
  uint32_t without;
} flownav_view;

FLOWNAV_API flownav_result flownav_profile_set_view(flownav_world world, uint32_t profile,
                                                    flownav_view view);
FLOWNAV_API flownav_result flownav_profile_get_view(flownav_world world, uint32_t profile,
                                                    flownav_view* view);

// ---- Obstacles ----------------------------------------------------------------------------------

typedef struct flownav_property {
  const char* name;
  const char* value;
} flownav_property;

// An obstacle is solid unless it has a `terrain_cost` or is a `deck`.
typedef struct flownav_obstacle {
  uint32_t struct_size;
  float rotation;  // Radians about `position`.
  flownav_vec2 position;
  flownav_vec2 offset;  // From `position` to the shape's origin. It turns with the obstacle.
  flownav_shape shape;
  float terrain_cost;           // 0 for none.
  flownav_bool deck;            // It opens the ground beneath it, as a bridge does.
  flownav_bool blocks_sight;    // Defaults to 1.
  flownav_bool blocks_bullets;  // Defaults to 1.
  flownav_groups groups;        // The default groups.
  uint64_t user;                // The game's own value, such as its entity.
  // These three may be null. The scene is for flownav_world_remove_scene.
  const char* scene;
  const char* name;
  const char* class_name;
  const uint8_t* profiles;  // The profiles that it marks. With none, it marks profile 0.
  const flownav_property* properties;
  uint32_t profile_count, property_count;
  flownav_bool active;  // Defaults to 1. An inactive obstacle keeps its id and has no effect.
  uint32_t reserved;    // Leave it 0.
  // What breaking through it is worth, in world units of walking, to an order with `breach`.
  flownav_bool has_breach_cost;
  float breach_cost;
} flownav_obstacle;

typedef struct flownav_obstacle_summary {
  flownav_obstacle_id id;
  uint64_t user;
  flownav_box bounds;
  flownav_groups groups;
  flownav_bool solid, deck, blocks_sight, blocks_bullets;
} flownav_obstacle_summary;

FLOWNAV_API flownav_result flownav_obstacle_init(flownav_obstacle* obstacle, uint32_t size);
FLOWNAV_API flownav_result flownav_obstacle_add(flownav_world world,
                                                const flownav_obstacle* obstacle,
                                                flownav_obstacle_id* id);
FLOWNAV_API flownav_result flownav_obstacle_update(flownav_world world, flownav_obstacle_id id,
                                                   const flownav_obstacle* obstacle);
FLOWNAV_API flownav_result flownav_obstacle_remove(flownav_world world, flownav_obstacle_id id);
// Its strings are never null. They and its arrays belong to the world, and last until the next
// flownav_obstacle_get on it.
FLOWNAV_API flownav_result flownav_obstacle_get(flownav_world world, flownav_obstacle_id id,
                                                flownav_obstacle* obstacle);
// All obstacles, active or not.
FLOWNAV_API flownav_result flownav_obstacles_list(flownav_world world, flownav_obstacle_id* ids,
                                                  uint32_t capacity, uint32_t* count);
// The active obstacles.
FLOWNAV_API flownav_result flownav_obstacles_live(flownav_world world,
                                                  flownav_obstacle_summary* summaries,
                                                  uint32_t capacity, uint32_t* count);
// The active obstacles whose bounds touch `box` and that interact with `groups`.
FLOWNAV_API flownav_result flownav_obstacles_in_box(flownav_world world, flownav_box box,
                                                    flownav_groups groups,
                                                    flownav_obstacle_summary* summaries,
                                                    uint32_t capacity, uint32_t* count);

// ---- Goals and fields ---------------------------------------------------------------------------

// Each type reads `start_cost`, and the members that are named beside it. Calls take a list of
// goals, and each route ends at the cheapest.
enum {
  FLOWNAV_GOAL_AT = 0,        // position
  FLOWNAV_GOAL_WITHIN = 1,    // position, shape
  FLOWNAV_GOAL_RIM_OF = 2,    // obstacle
  FLOWNAV_GOAL_AWAY_FROM = 3  // position, distance
};
typedef struct flownav_goal {
  uint32_t type;
  flownav_vec2 position;
  float distance;
  float start_cost;  // World units that are added to each route that ends here.
  flownav_obstacle_id obstacle;
  flownav_shape shape;
} flownav_goal;

// The kind of unit that a query is about. It needs an open square of cells at least 2 * radius
// wide.
typedef struct flownav_mover {
  uint32_t profile;
  float radius;
} flownav_mover;

enum { FLOWNAV_METRIC_ANY_ANGLE = 0, FLOWNAV_METRIC_OCTILE = 1 };
typedef struct flownav_field_options {
  uint32_t struct_size;
  flownav_mover mover;
  uint32_t metric;
} flownav_field_options;

enum {
  FLOWNAV_SAMPLE_MOVING = 0,       // `direction` leads to the goal. See also flownav_sample_link.
  FLOWNAV_SAMPLE_ARRIVED = 1,      // In a goal cell.
  FLOWNAV_SAMPLE_UNREACHABLE = 2,  // There is no route.
  FLOWNAV_SAMPLE_BLOCKED = 3,      // No room to stand here. `direction` leads out.
  FLOWNAV_SAMPLE_OUTSIDE = 4       // Off the grid, or not a finite point.
};
typedef struct flownav_sample {
  uint32_t state;
  flownav_vec2 direction;  // A unit vector, or zero where there is nowhere to go.
  float cost;              // World units. Infinite without a route.
} flownav_sample;

FLOWNAV_API flownav_result flownav_field_options_init(flownav_field_options* options,
                                                      uint32_t size);
// A field does no work until it is used, and stays right across edits. Equal requests share their
// work. `options` may be null.
FLOWNAV_API flownav_result flownav_field_create(flownav_world world, const flownav_goal* goals,
                                                uint32_t goal_count,
                                                const flownav_field_options* options,
                                                flownav_field* field);
FLOWNAV_API flownav_result flownav_field_destroy(flownav_field field);
FLOWNAV_API flownav_result flownav_field_sample(flownav_field field, const flownav_vec2* points,
                                                uint32_t count, flownav_sample* samples);
// Works toward `points` for at most `budget` tile visits. `ready` tells whether sampling them needs
// no more solving.
FLOWNAV_API flownav_result flownav_field_prefetch(flownav_field field, const flownav_vec2* points,
                                                  uint32_t count, uint32_t budget,
                                                  flownav_bool* ready);
// The route from `from` as a short polyline. It has no points if there is no route.
FLOWNAV_API flownav_result flownav_field_trace(flownav_field field, flownav_vec2 from,
                                               flownav_vec2* points, uint32_t capacity,
                                               uint32_t* count);
// The index of the goal at which that route ends, or -1.
FLOWNAV_API flownav_result flownav_field_goal_reached(flownav_field field, flownav_vec2 from,
                                                      int32_t* index);
// Solves whole fields, through the job system. Optional: a sample solves what it needs.
FLOWNAV_API flownav_result flownav_fields_solve(flownav_world world, const flownav_field* fields,
                                                uint32_t count);

// These describe work and memory. They depend on history, so never feed them to a simulation.
typedef struct flownav_cache_stats {
  uint32_t struct_size;
  flownav_bool over_budget;  // The fields in use alone take more than the budget.
  uint64_t fields, tiles, bytes, budget;
  uint64_t hits, misses, tiles_solved, tiles_repaired, restarts, evictions;  // Totals.
  uint64_t terrain_bytes, route_bytes;  // Outside `bytes` and the budget.
} flownav_cache_stats;

FLOWNAV_API flownav_result flownav_cache_stats_init(flownav_cache_stats* stats, uint32_t size);
FLOWNAV_API flownav_result flownav_cache_get_stats(flownav_world world, flownav_cache_stats* stats);
FLOWNAV_API flownav_result flownav_cache_set_budget(flownav_world world, uint64_t bytes);
// Drops the tiles of every field. Handles stay valid.
FLOWNAV_API flownav_result flownav_cache_evict(flownav_world world);

// ---- Queries ------------------------------------------------------------------------------------

// Sight and bullets are stopped by opaque cells and by the exact shapes of obstacles, and movement
// by blocked cells.
enum { FLOWNAV_RAY_SIGHT = 0, FLOWNAV_RAY_BULLETS = 1, FLOWNAV_RAY_MOVEMENT = 2 };
typedef struct flownav_ray {
  uint32_t struct_size;
  uint32_t purpose;
  flownav_vec2 from, to;
  flownav_mover mover;         // Its radius is only for movement.
  flownav_groups groups;       // For sight and bullets. The default groups.
  flownav_obstacle_id ignore;  // For sight and bullets: such as the tower that shoots.
} flownav_ray;

typedef struct flownav_ray_hit {
  flownav_bool hit;  // With 0 the line is clear, and the rest is zero.
  float distance;
  flownav_vec2 point, normal;
  flownav_obstacle_id obstacle;  // Zero if only the ground stops the ray.
  uint64_t user;
} flownav_ray_hit;

FLOWNAV_API flownav_result flownav_ray_init(flownav_ray* ray, uint32_t size);
FLOWNAV_API flownav_result flownav_query_lines_clear(flownav_world world, const flownav_ray* rays,
                                                     uint32_t count, flownav_bool* clear);
FLOWNAV_API flownav_result flownav_query_raycast(flownav_world world, const flownav_ray* rays,
                                                 uint32_t count, flownav_ray_hit* hits);
// Whether there is room at both points and a route between them. No field is solved.
FLOWNAV_API flownav_result flownav_query_reachable(flownav_world world, flownav_vec2 from,
                                                   flownav_vec2 to, flownav_mover mover,
                                                   flownav_bool* reachable);
// `to` itself if it is reachable, and otherwise the nearest place to it that is.
FLOWNAV_API flownav_result flownav_query_nearest_reachable(flownav_world world, flownav_vec2 from,
                                                           flownav_vec2 to, flownav_mover mover,
                                                           flownav_vec2* nearest);
// A taut polyline from `from` to `to`, or to a stand-in if that has no room. It solves no field. It
// has no points, and an infinite cost, if there is no room at `from` or no route. `links` gets an
// entry for each point: the link that leads on from it, or 0. `links` and `cost` may be null.
FLOWNAV_API flownav_result flownav_query_find_path(flownav_world world, flownav_vec2 from,
                                                   flownav_vec2 to, flownav_mover mover,
                                                   flownav_vec2* points, flownav_link_id* links,
                                                   uint32_t capacity, uint32_t* count, float* cost);
// Builds now all that paths and orders would build as they first need it. It changes no answer.
FLOWNAV_API flownav_result flownav_query_prepare_routes(flownav_world world, flownav_mover mover);
// What adding `obstacle` would do to the routes from `points` to `goals`, without adding it.
// `cuts_off` tells whether one of them would lose its route, and `after` gets their samples as they
// would be. `options` and `after` may be null.
FLOWNAV_API flownav_result flownav_query_preview(flownav_world world,
                                                 const flownav_obstacle* obstacle,
                                                 const flownav_goal* goals, uint32_t goal_count,
                                                 const flownav_field_options* options,
                                                 const flownav_vec2* points, uint32_t count,
                                                 flownav_sample* after, flownav_bool* cuts_off);

// ---- Agents -------------------------------------------------------------------------------------

typedef struct flownav_agent {
  uint32_t struct_size;
  flownav_vec2 position;
  flownav_vec2 heading;  // Defaults to {1, 0}.
  float radius;          // Defaults to 0.4.
  float speed;           // World units a second, divided by the cost of its cell. Defaults to 3.
  float acceleration;    // World units a second, each second. 0 for no limit.
  float turn_rate;       // Radians a second. 0 for no limit.
  uint32_t profile;
  // From 0 to 255. At rest it gives way only to its own team, and there by priority.
  uint32_t team, priority;
  uint64_t user;               // The game's own value, such as its entity.
  flownav_groups groups;       // For sensors and queries. The default groups.
  flownav_groups push_groups;  // For who pushes and avoids whom. The default groups.
  // The game moves it with flownav_agents_set_positions, and its velocity is what it wants.
  flownav_bool external;
  uint32_t reserved;  // Leave it 0.
  float mass;         // The lighter of two is moved more. 0 for the area of its disc.
  // It is out of the world, as cargo is, and keeps its id and orders. This is the reverse of C++'s
  // `active`, so that a struct of zeros is in the world.
  flownav_bool inactive;
  float sight_range;   // World units: how far it sees for its team.
  uint32_t reserved2;  // Leave it 0.
} flownav_agent;

enum {
  FLOWNAV_AGENT_IDLE = 0,  // It has no order, holds its position, or is inactive.
  FLOWNAV_AGENT_MOVING = 1,
  FLOWNAV_AGENT_ARRIVED = 2,
  FLOWNAV_AGENT_UNREACHABLE = 3,  // It stopped as near as it can get.
  FLOWNAV_AGENT_STUCK = 4         // It has a route, but other units or walls hold it.
};
typedef struct flownav_agent_progress {
  uint32_t state;
  flownav_vec2 velocity;
  flownav_bool holding;
  uint32_t queued;  // Orders that wait behind the present one.
} flownav_agent_progress;

// Where flownav_agents_read puts one entry for each agent, in the same order in every array. Any
// of them may be null.
typedef struct flownav_agent_arrays {
  uint32_t struct_size;
  // For drawing: 0 gives positions from before the last tick, and 1, the default, the present ones.
  float blend;
  flownav_agent_id* ids;
  flownav_vec2* positions;
  flownav_vec2* velocities;
  flownav_vec2* headings;
  uint32_t* states;
  uint64_t* users;
  flownav_bool* active;
} flownav_agent_arrays;

FLOWNAV_API flownav_result flownav_agent_init(flownav_agent* agent, uint32_t size);
FLOWNAV_API flownav_result flownav_agents_add(flownav_world world, const flownav_agent* agents,
                                              uint32_t count, flownav_agent_id* ids);
// These four keep the agents' orders.
FLOWNAV_API flownav_result flownav_agent_update(flownav_world world, flownav_agent_id id,
                                                const flownav_agent* agent);
FLOWNAV_API flownav_result flownav_agent_teleport(flownav_world world, flownav_agent_id id,
                                                  flownav_vec2 position);
FLOWNAV_API flownav_result flownav_agent_set_active(flownav_world world, flownav_agent_id id,
                                                    flownav_bool active);
FLOWNAV_API flownav_result flownav_agents_set_speed(flownav_world world,
                                                    const flownav_agent_id* ids, uint32_t count,
                                                    float speed);
FLOWNAV_API flownav_result flownav_agent_remove(flownav_world world, flownav_agent_id id);
// For external agents.
FLOWNAV_API flownav_result flownav_agents_set_positions(flownav_world world,
                                                        const flownav_agent_id* ids, uint32_t count,
                                                        const flownav_vec2* positions);

// Either output may be null.
FLOWNAV_API flownav_result flownav_agent_get(flownav_world world, flownav_agent_id id,
                                             flownav_agent* agent,
                                             flownav_agent_progress* progress);
FLOWNAV_API flownav_result flownav_agent_arrays_init(flownav_agent_arrays* arrays, uint32_t size);
FLOWNAV_API flownav_result flownav_agents_read(flownav_world world,
                                               const flownav_agent_arrays* arrays,
                                               uint32_t capacity, uint32_t* count);
// The active agents whose discs touch an area and that interact with `groups`.
FLOWNAV_API flownav_result flownav_agents_in_circle(flownav_world world, flownav_vec2 center,
                                                    float radius, flownav_groups groups,
                                                    flownav_agent_id* ids, uint32_t capacity,
                                                    uint32_t* count);
FLOWNAV_API flownav_result flownav_agents_in_box(flownav_world world, flownav_box box,
                                                 flownav_groups groups, flownav_agent_id* ids,
                                                 uint32_t capacity, uint32_t* count);

// The line that must be clear between two agents, from centre to centre.
enum { FLOWNAV_LINE_NONE = 0, FLOWNAV_LINE_SIGHT = 1, FLOWNAV_LINE_BULLETS = 2 };
typedef struct flownav_nearest_options {
  uint32_t struct_size;
  uint32_t needs_line;
  // With a list they look only among those teams. With none, among all but their own.
  flownav_bool has_teams;
  uint32_t team_count;
  const uint32_t* teams;
  flownav_bool only_visible;  // Of other teams, only those count whom the seeker's team sees.
  uint32_t reserved;          // Leave it 0.
} flownav_nearest_options;

FLOWNAV_API flownav_result flownav_nearest_options_init(flownav_nearest_options* options,
                                                        uint32_t size);
// For each of `ids`, the nearest other agent within `radius`, edge to edge, or 0. Ties go to the
// lower id. `found` has room for `count`, and `options` may be null.
FLOWNAV_API flownav_result flownav_agents_nearest(flownav_world world, const flownav_agent_id* ids,
                                                  uint32_t count, float radius,
                                                  const flownav_nearest_options* options,
                                                  flownav_agent_id* found);

// Up to `wanted` places near `position` where an agent like `mover` has room, nearest first by
// walking. They overlap no active agent, nor each other. A capacity of `wanted` is always enough.
FLOWNAV_API flownav_result flownav_agents_free_spots(flownav_world world, flownav_vec2 position,
                                                     flownav_mover mover, uint32_t wanted,
                                                     flownav_vec2* spots, uint32_t capacity,
                                                     uint32_t* count);

// ---- Orders and events --------------------------------------------------------------------------

enum {
  FLOWNAV_FORMATION_NONE = 0,
  FLOWNAV_FORMATION_BOX = 1,
  FLOWNAV_FORMATION_LINE = 2,    // Side by side.
  FLOWNAV_FORMATION_COLUMN = 3,  // One behind another.
  FLOWNAV_FORMATION_WEDGE = 4,
  FLOWNAV_FORMATION_KEPT = 5  // As they stand when the order starts.
};
typedef struct flownav_order_options {
  uint32_t struct_size;
  // With a range they arrive only within it, edge to edge. With none they pack round the goal.
  flownav_bool has_range;
  float range;
  flownav_bool queue;       // Carry it out after their other orders, instead of in their place.
  flownav_bool keep_shape;  // The group keeps its layout round the goal, which must be one point.
  // All go at the pace of the slowest, but for stragglers, who catch up.
  flownav_bool match_speed;
  // They march in ranks of this shape, at that pace. It is not for following, nor with
  // `keep_shape`.
  uint32_t formation;
  float formation_spacing;  // From centre to centre. 0 for 3 radii.
  flownav_vec2
      formation_facing;  // The direction that it faces at its goal. Zero for the way it came.
  // FLOWNAV_LINE_SIGHT or FLOWNAV_LINE_BULLETS, with a range: they also need such a line.
  uint32_t needs_line;
  flownav_bool breach;  // The route may lead through obstacles that have a breach cost.
  flownav_bool loop;    // It goes to the back of the queue when it is done.
} flownav_order_options;

enum {
  FLOWNAV_EVENT_ARRIVED = 0,
  FLOWNAV_EVENT_UNREACHABLE = 1,
  FLOWNAV_EVENT_STUCK = 2,
  // The followed agent, or every obstacle of the goal, is gone or inactive.
  FLOWNAV_EVENT_TARGET_LOST = 3,
  FLOWNAV_EVENT_LINK_ENTERED = 4,  // flownav_agents_event_links tells which link.
  FLOWNAV_EVENT_LINK_LEFT = 5
};
typedef struct flownav_agent_event {
  flownav_agent_id agent;
  uint64_t user;
  uint32_t type;
} flownav_agent_event;

FLOWNAV_API flownav_result flownav_order_options_init(flownav_order_options* options,
                                                      uint32_t size);
// For these two, `options` may be null.
FLOWNAV_API flownav_result flownav_agents_move(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count, const flownav_goal* goals,
                                               uint32_t goal_count,
                                               const flownav_order_options* options);
FLOWNAV_API flownav_result flownav_agents_follow(flownav_world world, const flownav_agent_id* ids,
                                                 uint32_t count, flownav_agent_id target,
                                                 const flownav_order_options* options);
// These two drop all orders. An agent that holds its position gives way to nobody.
FLOWNAV_API flownav_result flownav_agents_stop(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count);
FLOWNAV_API flownav_result flownav_agents_hold(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count);
// Turns them on the spot to face a point, and keeps their orders. One under way turns when it
// stops.
FLOWNAV_API flownav_result flownav_agents_face(flownav_world world, const flownav_agent_id* ids,
                                               uint32_t count, flownav_vec2 toward);
// The order that an agent is carrying out, or rests under: the list of goals of a move, or the
// `target` that it follows. With no order, `target` and `count` are both 0. `target` and `options`
// may be null. The arrays of the goals' shapes belong to the world, and last until the next
// flownav_agent_get_order on it.
FLOWNAV_API flownav_result flownav_agent_get_order(flownav_world world, flownav_agent_id id,
                                                   flownav_agent_id* target,
                                                   flownav_order_options* options,
                                                   flownav_goal* goals, uint32_t capacity,
                                                   uint32_t* count);
// What happened in the last tick.
FLOWNAV_API flownav_result flownav_agents_events(flownav_world world, flownav_agent_event* events,
                                                 uint32_t capacity, uint32_t* count);
// For each of those events, the obstacle that is in the way, or 0.
FLOWNAV_API flownav_result flownav_agents_event_obstacles(flownav_world world,
                                                          flownav_obstacle_id* obstacles,
                                                          uint32_t capacity, uint32_t* count);

// ---- Links --------------------------------------------------------------------------------------

// A way from one point to another that is not walked, such as a ladder or a teleporter.
typedef struct flownav_link {
  uint32_t struct_size;
  flownav_vec2 from, to;
  float cost;  // World units. It takes as long as walking so far on ground of cost 1.
  flownav_bool two_way;
  float max_radius;         // Units with a greater radius cannot take it. 0 for no limit.
  uint64_t user;            // The game's own value, such as its entity.
  const uint8_t* profiles;  // Those that have it. With none, profile 0 alone.
  uint32_t profile_count;
  uint32_t reserved;  // Leave it 0.
} flownav_link;

// All zero, unless the way on from the sample's point is a link.
typedef struct flownav_sample_link {
  flownav_link_id link;
  flownav_vec2 exit;
} flownav_sample_link;

// All zero, unless the agent is on a link.
typedef struct flownav_link_crossing {
  flownav_link_id link;  // It may have been removed since.
  flownav_vec2 exit;
  float progress;  // From 0 to 1.
  flownav_bool held;
} flownav_link_crossing;

FLOWNAV_API flownav_result flownav_link_init(flownav_link* link, uint32_t size);
FLOWNAV_API flownav_result flownav_link_add(flownav_world world, const flownav_link* link,
                                            flownav_link_id* id);
// Agents that are on it go on to its end.
FLOWNAV_API flownav_result flownav_link_remove(flownav_world world, flownav_link_id id);
// Its array belongs to the world, and lasts until the next flownav_link_get on it.
FLOWNAV_API flownav_result flownav_link_get(flownav_world world, flownav_link_id id,
                                            flownav_link* link);
FLOWNAV_API flownav_result flownav_links_list(flownav_world world, flownav_link_id* ids,
                                              uint32_t capacity, uint32_t* count);
// The rest of what flownav_field_sample finds, for a game that moves its own units.
FLOWNAV_API flownav_result flownav_field_sample_links(flownav_field field,
                                                      const flownav_vec2* points, uint32_t count,
                                                      flownav_sample_link* links);
FLOWNAV_API flownav_result flownav_agent_get_crossing(flownav_world world, flownav_agent_id id,
                                                      flownav_link_crossing* crossing);
// An agent that is held does not leave its link, though its time runs on.
FLOWNAV_API flownav_result flownav_agents_hold_on_link(flownav_world world,
                                                       const flownav_agent_id* ids, uint32_t count,
                                                       flownav_bool held);
// For each event that flownav_agents_events gives: its link, or 0.
FLOWNAV_API flownav_result flownav_agents_event_links(flownav_world world, flownav_link_id* links,
                                                      uint32_t capacity, uint32_t* count);

// ---- Sensors ------------------------------------------------------------------------------------

// A shape that blocks nothing, and reports the agents that enter and leave it. The members are
// those of flownav_obstacle.
typedef struct flownav_sensor {
  uint32_t struct_size;
  float rotation;
  flownav_vec2 position;
  flownav_vec2 offset;
  flownav_shape shape;
  flownav_groups groups;
  uint64_t user;
  const char* scene;
  const char* name;
} flownav_sensor;

typedef struct flownav_sensor_event {
  flownav_sensor_id sensor;
  flownav_agent_id agent;
  uint64_t sensor_user, agent_user;
  flownav_bool entered;  // 0 when it left.
} flownav_sensor_event;

FLOWNAV_API flownav_result flownav_sensor_init(flownav_sensor* sensor, uint32_t size);
FLOWNAV_API flownav_result flownav_sensor_add(flownav_world world, const flownav_sensor* sensor,
                                              flownav_sensor_id* id);
FLOWNAV_API flownav_result flownav_sensor_update(flownav_world world, flownav_sensor_id id,
                                                 const flownav_sensor* sensor);
FLOWNAV_API flownav_result flownav_sensor_remove(flownav_world world, flownav_sensor_id id);
// A sensor can cover cells as well as its shape. `held` has a value for each cell of `rect`, row by
// row: 0 takes the cell out of the sensor, and any other value puts it in. A count of 0 takes out
// all of `rect`.
FLOWNAV_API flownav_result flownav_sensor_set_cells(flownav_world world, flownav_sensor_id id,
                                                    flownav_rect rect, const uint8_t* held,
                                                    uint32_t count);
// Its strings are never null. They and its arrays belong to the world, and last until the next
// flownav_sensor_get on it.
FLOWNAV_API flownav_result flownav_sensor_get(flownav_world world, flownav_sensor_id id,
                                              flownav_sensor* sensor);
// The agents that have entered the sensor and not left it.
FLOWNAV_API flownav_result flownav_sensor_agents(flownav_world world, flownav_sensor_id id,
                                                 flownav_agent_id* ids, uint32_t capacity,
                                                 uint32_t* count);
FLOWNAV_API flownav_result flownav_sensors_list(flownav_world world, flownav_sensor_id* ids,
                                                uint32_t capacity, uint32_t* count);
// What happened in the last tick, in a fixed order.
FLOWNAV_API flownav_result flownav_sensors_events(flownav_world world, flownav_sensor_event* events,
                                                  uint32_t capacity, uint32_t* count);

// ---- Vision -------------------------------------------------------------------------------------
// A team, from 0 to 255, sees through its viewers and its agents that have a `sight_range`.

// What sees and is no agent, such as a tower or a scan.
typedef struct flownav_viewer {
  uint32_t struct_size;
  flownav_vec2 position;
  float sight_range;
  uint32_t team;
  uint32_t profile;  // Whose opaque cells hide things from it.
  uint64_t user;
  flownav_bool over_walls;  // Nothing hides anything from it.
  uint32_t reserved;        // Leave it 0.
} flownav_viewer;

FLOWNAV_API flownav_result flownav_viewer_init(flownav_viewer* viewer, uint32_t size);
FLOWNAV_API flownav_result flownav_viewer_add(flownav_world world, const flownav_viewer* viewer,
                                              flownav_viewer_id* id);
FLOWNAV_API flownav_result flownav_viewer_update(flownav_world world, flownav_viewer_id id,
                                                 const flownav_viewer* viewer);
FLOWNAV_API flownav_result flownav_viewer_remove(flownav_world world, flownav_viewer_id id);
FLOWNAV_API flownav_result flownav_viewer_get(flownav_world world, flownav_viewer_id id,
                                              flownav_viewer* viewer);
FLOWNAV_API flownav_result flownav_viewers_list(flownav_world world, flownav_viewer_id* ids,
                                                uint32_t capacity, uint32_t* count);

// A cell is explored if it is not visible now, but was during some step.
enum { FLOWNAV_UNSEEN = 0, FLOWNAV_EXPLORED = 1, FLOWNAV_VISIBLE = 2 };
// One of those for each point. A point that is not on the grid is unseen.
FLOWNAV_API flownav_result flownav_vision_at(flownav_world world, uint32_t team,
                                             const flownav_vec2* points, uint32_t count,
                                             uint8_t* states);
// One for each cell of `rect`, row by row, as for a texture.
FLOWNAV_API flownav_result flownav_vision_read(flownav_world world, uint32_t team,
                                               flownav_rect rect, uint8_t* states, uint32_t count);
// Reveals a part of the map, or makes a team forget it.
FLOWNAV_API flownav_result flownav_vision_set_explored(flownav_world world, uint32_t team,
                                                       flownav_rect rect, flownav_bool explored);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using, readability-identifier-naming)
#endif  // FLOWNAV_FLOWNAV_C_H_
