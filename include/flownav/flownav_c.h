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
// - In a struct, the arrays and the members that end in `_count` pair up in their order.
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
// Its release, such as "0.2.0".
FLOWNAV_API const char* flownav_version(void);
// Rises with any release that changes a hash. Peers that differ in it cannot play together.
FLOWNAV_API uint32_t flownav_simulation_version(void);

// The parts that a build may leave out. Their calls then give FLOWNAV_UNSUPPORTED.
enum {
  FLOWNAV_FEATURE_FORMATS = 1,  // Maps, scenes and isometric projections.
  FLOWNAV_FEATURE_WORLD3D = 2   // Colliders, walkers, bodies and flownav_geometry_yaw.
};
// The sum of those that the loaded library has.
FLOWNAV_API uint32_t flownav_features(void);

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
  FLOWNAV_UNSUPPORTED = 9,          // From a later release, or left out of this build.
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
// nothing. Destroying a world also destroys its fields, snapshots, undos and tile layers.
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
typedef struct flownav_tile_layer {
  uint64_t handle;
} flownav_tile_layer;

// Ids belong to one world and are saved with it. They are below 2^53, and zero names nothing.
typedef uint64_t flownav_obstacle_id;
typedef uint64_t flownav_agent_id;
typedef uint64_t flownav_sensor_id;
typedef uint64_t flownav_viewer_id;
typedef uint64_t flownav_link_id;
typedef uint64_t flownav_collider_id;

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
// Removes every obstacle, sensor and collider of a scene. `removed`, their number, may be null.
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

// A file that is held in memory.
typedef struct flownav_file {
  const char* name;  // Its path, such as "maps/keep.tmx" or "tilesets/walls.tsx".
  const uint8_t* bytes;
  uint64_t byte_count;
} flownav_file;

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
  // With any of these, the map and the files that it names are taken from them, and not from disk.
  // A name with no folder stands for that file in any folder.
  const flownav_file* files;
  uint32_t file_count;
  flownav_bool tile_classes;  // Keep each cell's class, for flownav_world_tile_classes.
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

enum {
  FLOWNAV_FORMAT_MOVING_AI = 0,
  FLOWNAV_FORMAT_TILED = 1,
  FLOWNAV_FORMAT_LDTK = 2,
  FLOWNAV_FORMAT_CSV = 3,
  FLOWNAV_FORMAT_PNG = 4
};
enum {
  FLOWNAV_ORIENTATION_ORTHOGONAL = 0,
  FLOWNAV_ORIENTATION_ISOMETRIC = 1,
  FLOWNAV_ORIENTATION_STAGGERED = 2,
  FLOWNAV_ORIENTATION_HEXAGONAL = 3,
  FLOWNAV_ORIENTATION_OBLIQUE = 4
};
enum {
  FLOWNAV_LAYER_TILES = 0,
  FLOWNAV_LAYER_OBJECTS = 1,
  FLOWNAV_LAYER_INT_GRID = 2,
  FLOWNAV_LAYER_GROUP = 3,
  FLOWNAV_LAYER_IMAGE = 4
};
enum {
  FLOWNAV_NAME_LAYER = 0,
  FLOWNAV_NAME_CLASS = 1,
  FLOWNAV_NAME_VALUE = 2,
  FLOWNAV_NAME_PROPERTY = 3,
  FLOWNAV_NAME_SHAPES = 4
};

// Its `tiles` and `objects`, like those below, count what is placed in the levels that were loaded.
typedef struct flownav_map_layer {
  int64_t tiles, objects;
  const char* name;
  const char* group;  // The groups round it, such as "Town/Roofs".
  const char* class_name;
  uint32_t kind;  // A FLOWNAV_LAYER_ constant.
} flownav_map_layer;

// A class of tiles or objects.
typedef struct flownav_map_class {
  int64_t tiles, objects;
  const char* name;
} flownav_map_class;

// An IntGrid value, a tile id of a CSV grid, or a grey of a PNG.
typedef struct flownav_map_value {
  int64_t value, tiles;
  const char* layer;
  const char* name;
  const char* group;
} flownav_map_value;

// A level of an LDtk project.
typedef struct flownav_map_level {
  const char* name;
  const char* world;   // Empty unless the project has several.
  flownav_box bounds;  // In its world's layout.
  int32_t depth;
  flownav_bool loaded;
} flownav_map_level;

// A rule or a convention, and how much it applied to.
typedef struct flownav_map_match {
  int64_t tiles, objects;
  const char* name;
  uint32_t profile;
  flownav_bool convention;
  flownav_bool has_cost;  // Without one it blocks, or is see-through.
  float cost;
} flownav_map_match;

// What became of all the tiles and objects that have one name, whichever rule or convention did it.
typedef struct flownav_map_outcome {
  int64_t count, blocked, costly, see_through;
  const char* name;
  uint32_t profile;
  uint32_t kind;          // A FLOWNAV_NAME_ constant.
  flownav_bool has_cost;  // The costly ones all have the same.
  float cost;
} flownav_map_outcome;

// Between the world of an isometric map and the pixels of its picture.
typedef struct flownav_projection {
  float tile_width, tile_height;  // Of a tile's diamond on screen.
  flownav_vec2 origin;            // Where the top corner of the first tile is on screen.
} flownav_projection;

// What a map file holds, and what its rules made of that.
typedef struct flownav_map_info {
  uint32_t struct_size;
  uint32_t format;       // A FLOWNAV_FORMAT_ constant.
  uint32_t orientation;  // A FLOWNAV_ORIENTATION_ constant.
  flownav_bool infinite;
  flownav_rect tiles;      // Its extent in its own tiles, which need not be the world's cells.
  flownav_vec2 tile_size;  // Pixels.
  flownav_bool has_projection;
  flownav_projection projection;
  uint32_t layer_count, class_count, value_count, level_count;
  uint32_t match_count, see_through_count, outcome_count;
  const flownav_map_layer* layers;  // In drawing order, each group before its members.
  const flownav_map_class* classes;
  const flownav_map_value* values;
  const flownav_map_level* levels;
  const flownav_map_match* matches;
  const flownav_map_match* see_through;
  const flownav_map_outcome* outcomes;
} flownav_map_info;

// For each cell, the class or value of the topmost tile there that has one. These two arrays are
// what flownav_tile_layer_write takes.
typedef struct flownav_tile_classes {
  const char* const* names;  // The first is empty, and stands for no class.
  const uint32_t* cells;     // Indices into `names`, row by row.
  uint32_t name_count, cell_count;
} flownav_tile_classes;

FLOWNAV_API flownav_result flownav_map_info_init(flownav_map_info* info, uint32_t size);
// These two are for a world from flownav_world_load_map. Their strings are never null. They and the
// arrays last as long as the world.
FLOWNAV_API flownav_result flownav_world_map_info(flownav_world world, flownav_map_info* info);
FLOWNAV_API flownav_result flownav_world_tile_classes(flownav_world world,
                                                      flownav_tile_classes* classes);
// For these two, `results` has room for `count`, and may be `points` itself.
FLOWNAV_API flownav_result flownav_projection_to_screen(flownav_projection projection,
                                                        const flownav_vec2* points, uint32_t count,
                                                        flownav_vec2* results);
FLOWNAV_API flownav_result flownav_projection_to_logical(flownav_projection projection,
                                                         const flownav_vec2* points, uint32_t count,
                                                         flownav_vec2* results);

// What was read from a JSON scene of entities, or written as one. It belongs to the world, and
// lasts until the next of these two calls on it.
typedef struct flownav_scene_report {
  const char* text;                      // The scene that was written, or empty.
  const char* warnings;                  // One to a line, about what was skipped.
  const flownav_obstacle_id* obstacles;  // Those that were added.
  uint32_t obstacle_count;
} flownav_scene_report;

// Adds an obstacle for each entity of `text` that has one. `scene` is the name that they get for
// flownav_world_remove_scene, and may be null.
FLOWNAV_API flownav_result flownav_world_add_scene(flownav_world world, const char* text,
                                                   const char* scene, flownav_scene_report* report);
// Writes the obstacles of a scene. `scene` may be null, for all obstacles.
FLOWNAV_API flownav_result flownav_world_format_scene(flownav_world world, const char* scene,
                                                      flownav_scene_report* report);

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
// The sample at the centre of each cell of `rect`, row by row, as for a texture. `states`,
// `directions` and `costs` each have room for `count`, and may be null.
FLOWNAV_API flownav_result flownav_field_read(flownav_field field, flownav_rect rect,
                                              uint32_t* states, flownav_vec2* directions,
                                              float* costs, uint32_t count);
// Exact distances are whole numbers, this many to a straight step at cost 1.
#define FLOWNAV_DISTANCE_PER_CELL 408
// The exact distance of every node of the grid, row by row. It is infinite without a route.
FLOWNAV_API flownav_result flownav_field_read_distances(flownav_field field, float* distances,
                                                        uint32_t count);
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
  // The direction that it faces at its goal. Zero for the way it came.
  flownav_vec2 formation_facing;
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
// Those cells, as runs of one row each, in row order.
FLOWNAV_API flownav_result flownav_sensor_get_cells(flownav_world world, flownav_sensor_id id,
                                                    flownav_rect* runs, uint32_t capacity,
                                                    uint32_t* count);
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

// ---- Tile layers --------------------------------------------------------------------------------
// A tile layer holds a copy of the game's own tiles, a chunk at a time, and keeps a profile in step
// with them. The tiles are in no hash, snapshot or save; the cells and sensors made of them are.

// What the tiles of one class are.
typedef struct flownav_tile_rule {
  uint32_t struct_size;
  flownav_bool otherwise;  // It is for all classes that have no rule, and its name is not read.
  flownav_bool blocked;
  float cost;                    // Defaults to 1.
  flownav_bool see_through;      // Though blocked, they stop neither sight nor bullets.
  flownav_bool sensor;           // All of them are one sensor, which has the class as its name.
  flownav_groups sensor_groups;  // The default groups.
  uint64_t sensor_user;
  const char* name;      // The class. Empty for places with no tile, which are otherwise open.
  const char* material;  // In an export, blocked tiles merge when this is the same. May be null.
} flownav_tile_rule;

// How the game's tiles lie on the grid. A tile is one cell, and chunk (i, j) starts at tile
// (i * chunk_columns, j * chunk_rows). Both may be negative. What is off the grid is left out.
typedef struct flownav_tile_layout {
  uint32_t struct_size;
  int32_t chunk_columns;  // Defaults to 32.
  int32_t chunk_rows;     // Defaults to 32.
  flownav_cell offset;    // The cell of tile (0, 0).
  // The layer's extent in tiles. Without one it is endless.
  flownav_bool has_bounds;
  flownav_rect bounds;
} flownav_tile_layout;

// What the cells of a chunk are while it is not loaded.
enum { FLOWNAV_EVICTED_BLOCKED = 0, FLOWNAV_EVICTED_OPEN = 1, FLOWNAV_EVICTED_KEPT = 2 };
typedef struct flownav_tile_layer_options {
  uint32_t struct_size;
  uint32_t profile;
  uint32_t evicted;  // A FLOWNAV_EVICTED_ constant.
  // From 1 to 254, or 0 for the lowest that is free. It tells the layers of one profile apart, and
  // a new layer takes over what one of the same number left in a save.
  uint32_t layer;
} flownav_tile_layer_options;

// The chunks that a sync changed, in row order. They last until the layer's next sync.
typedef struct flownav_sync_report {
  const flownav_cell* rebuilt;
  const flownav_cell* evicted;
  uint32_t rebuilt_count, evicted_count;
} flownav_sync_report;

FLOWNAV_API flownav_result flownav_tile_rule_init(flownav_tile_rule* rule, uint32_t size);
FLOWNAV_API flownav_result flownav_tile_layout_init(flownav_tile_layout* layout, uint32_t size);
FLOWNAV_API flownav_result flownav_tile_layer_options_init(flownav_tile_layer_options* options,
                                                           uint32_t size);
// Adds the sensors. No cell changes before the first sync. `layout` and `options` may be null.
FLOWNAV_API flownav_result flownav_tile_layer_create(flownav_world world,
                                                     const flownav_tile_rule* rules,
                                                     uint32_t rule_count,
                                                     const flownav_tile_layout* layout,
                                                     const flownav_tile_layer_options* options,
                                                     flownav_tile_layer* layer);
// Its cells and sensors go. That changes the world, so never leave it to a garbage collector.
FLOWNAV_API flownav_result flownav_tile_layer_destroy(flownav_tile_layer layer);
// Gives each tile of `rect` its class, and loads the chunks that it touches. `tiles` has an index
// into `classes` for each tile, row by row, or just one for them all. An empty class is no tile.
FLOWNAV_API flownav_result flownav_tile_layer_write(flownav_tile_layer layer, flownav_rect rect,
                                                    const char* const* classes,
                                                    uint32_t class_count, const uint32_t* tiles,
                                                    uint32_t count);
// Forgets the tiles of some chunks.
FLOWNAV_API flownav_result flownav_tile_layer_evict(flownav_tile_layer layer,
                                                    const flownav_cell* chunks, uint32_t count);
// Brings the profile up to date, as at most one revision. `report` may be null.
FLOWNAV_API flownav_result flownav_tile_layer_sync(flownav_tile_layer layer,
                                                   flownav_sync_report* report);
// The loaded chunks, in row order.
FLOWNAV_API flownav_result flownav_tile_layer_chunks(flownav_tile_layer layer, flownav_cell* chunks,
                                                     uint32_t capacity, uint32_t* count);
// Its number, from 1 to 254.
FLOWNAV_API flownav_result flownav_tile_layer_number(flownav_tile_layer layer, uint32_t* number);
// The sensor of a tile class, or 0 if it has none.
FLOWNAV_API flownav_result flownav_tile_layer_sensor(flownav_tile_layer layer,
                                                     const char* class_name, flownav_sensor_id* id);

// ---- Export for physics -------------------------------------------------------------------------

// What a physics engine needs besides a shape.
typedef struct flownav_physics {
  float friction, restitution, density;
  flownav_bool sensor;  // It reports what touches it, and stops nothing.
  flownav_groups groups;
} flownav_physics;

// What differs from the defaults for the tiles or obstacles of one class.
typedef struct flownav_material {
  const char* class_name;
  flownav_bool has_friction;
  float friction;
  flownav_bool has_restitution;
  float restitution;
  flownav_bool has_density;
  float density;
  flownav_bool has_sensor;
  flownav_bool sensor;
  flownav_bool has_groups;
  flownav_groups groups;
} flownav_material;

enum { FLOWNAV_FORM_BOXES = 0, FLOWNAV_FORM_OUTLINES = 1 };
typedef struct flownav_export_options {
  uint32_t struct_size;
  uint32_t form;          // For cells and tiles: a FLOWNAV_FORM_ constant.
  uint32_t max_vertices;  // For obstacles and shapes: of a polygon. Defaults to 8.
  // The physics of whatever has no material.
  float friction;  // Defaults to 0.5.
  float restitution;
  float density;  // Defaults to 1.
  flownav_bool sensor;
  flownav_groups groups;  // The default groups.
  // With a list, only those chunks are given, even if they are empty. With none, all that are not.
  flownav_bool has_chunks;
  uint32_t chunk_count, material_count;
  const flownav_cell* chunks;
  const flownav_material* materials;
} flownav_export_options;

typedef struct flownav_exported_box {
  uint64_t user;  // Of a sensor: its rule's `sensor_user`.
  const char* material;
  flownav_rect cells;
  flownav_box box;
  flownav_physics physics;
} flownav_exported_box;

// A closed loop round cells of one material, of positive area, or round a hole in them.
typedef struct flownav_exported_outline {
  uint64_t user;
  const char* material;
  const flownav_vec2* points;
  uint32_t point_count;
  flownav_bool hole;
  flownav_physics physics;
} flownav_exported_outline;

// In each list the solid ones come first, and then those whose `physics` is a sensor.
typedef struct flownav_exported_chunk {
  flownav_cell chunk;
  const flownav_exported_box* boxes;
  const flownav_exported_outline* outlines;
  uint32_t box_count, outline_count;
} flownav_exported_chunk;

// Each part is a rectangle, a circle, a capsule, a convex polygon, or a polyline to be made a
// chain. Its offset is its position in the world.
typedef struct flownav_exported_obstacle {
  flownav_obstacle_id id;
  uint64_t user;
  const flownav_shape_part* parts;
  uint32_t part_count;
  flownav_physics physics;
} flownav_exported_obstacle;

// Each call fills one of the lists. All of it belongs to the world, and lasts until the next export
// from that world or its tile layers.
typedef struct flownav_exported {
  const flownav_exported_chunk* chunks;  // In row order.
  const flownav_exported_obstacle* obstacles;
  const flownav_shape_part* parts;
  uint32_t chunk_count, obstacle_count, part_count;
} flownav_exported;

FLOWNAV_API flownav_result flownav_export_options_init(flownav_export_options* options,
                                                       uint32_t size);
// The `chunks` of the cells that are blocked for any reason. `layout` and `options` may be null.
FLOWNAV_API flownav_result flownav_export_cells(flownav_world world, uint32_t profile,
                                                const flownav_tile_layout* layout,
                                                const flownav_export_options* options,
                                                flownav_exported* exported);
// The `chunks` of the blocked tiles and the sensor tiles that are loaded. `options` may be null.
FLOWNAV_API flownav_result flownav_export_tiles(flownav_tile_layer layer,
                                                const flownav_export_options* options,
                                                flownav_exported* exported);
// The active `obstacles` that are solid, or that a material makes sensors. `options` may be null.
FLOWNAV_API flownav_result flownav_export_obstacles(flownav_world world,
                                                    const flownav_export_options* options,
                                                    flownav_exported* exported);
// The `obstacles` that `ids` names, whatever they are. `options` may be null.
FLOWNAV_API flownav_result flownav_export_obstacles_by_id(flownav_world world,
                                                          const flownav_obstacle_id* ids,
                                                          uint32_t count,
                                                          const flownav_export_options* options,
                                                          flownav_exported* exported);
// The `parts` of any shape. The world only holds the result. `options` may be null.
FLOWNAV_API flownav_result flownav_export_shape(flownav_world world, const flownav_shape* shape,
                                                flownav_vec2 position, float rotation,
                                                const flownav_export_options* options,
                                                flownav_exported* exported);

// ---- 3D colliders -------------------------------------------------------------------------------
// Y is up, and the point (x, y, z) lies over the 2D point (x, z). Colliders become the obstacles
// and slopes of the profiles that have a walker.

typedef struct flownav_vec3 {
  float x, y, z;
} flownav_vec3;
// It need not be of unit length. All zero stands for no turn, as {0, 0, 0, 1} does.
typedef struct flownav_quaternion {
  float x, y, z, w;
} flownav_quaternion;

// Each type reads only the members that are named beside it.
enum {
  FLOWNAV_COLLIDER_BOX = 0,      // half_extents
  FLOWNAV_COLLIDER_SPHERE = 1,   // radius
  FLOWNAV_COLLIDER_CAPSULE = 2,  // radius, half_height: along y, to the centre of an end
  FLOWNAV_COLLIDER_HULL = 3,     // points
  FLOWNAV_COLLIDER_MESH = 4,     // points, indices: three for each triangle; hollow
  // rows: along z; columns; heights: row by row; scale: x and z are the gaps between heights, and y
  // multiplies them. A scale of all zero stands for {1, 1, 1}.
  FLOWNAV_COLLIDER_HEIGHTFIELD = 5,
  FLOWNAV_COLLIDER_COMPOUND = 6  // parts
};
typedef struct flownav_collider_shape {
  uint32_t type;
  flownav_vec3 half_extents;
  float radius, half_height;
  flownav_bool hollow;
  int32_t rows, columns;
  flownav_vec3 scale;
  uint32_t point_count, index_count, height_count, part_count;
  const flownav_vec3* points;
  const uint32_t* indices;
  const float* heights;
  const struct flownav_collider_part* parts;
} flownav_collider_shape;

// A shape that is turned about its own origin, and then moved.
typedef struct flownav_collider_part {
  flownav_collider_shape shape;
  flownav_vec3 offset;
  flownav_quaternion rotation;
} flownav_collider_part;

typedef struct flownav_collider {
  uint32_t struct_size;
  flownav_vec3 position;
  flownav_vec3 offset;  // From `position` to the shape's origin. It turns with the collider.
  flownav_quaternion rotation;  // About `position`. Defaults to {0, 0, 0, 1}.
  flownav_bool ground;          // Units walk on top of it, and it makes no obstacle.
  flownav_bool sensor;          // It stops nothing, and makes a sensor in place of obstacles.
  flownav_bool blocks_sight;    // Defaults to 1.
  flownav_bool blocks_bullets;  // Defaults to 1.
  flownav_bool active;          // Defaults to 1.
  flownav_groups groups;        // The default groups.
  uint64_t user;                // The game's own value, such as its entity.
  flownav_collider_shape shape;
  // These two may be null. The tag is the `class_name` of its obstacles, or its sensors' name.
  const char* scene;
  const char* tag;
} flownav_collider;

// How the units of one profile meet colliders. Heights are above the ground, in world units.
typedef struct flownav_walker {
  uint32_t struct_size;
  float step_height;  // They step over anything this high or lower. Defaults to 0.4.
  float head_height;  // They pass under anything this high. Defaults to 2.
  float max_slope;    // Radians. Steeper ground is blocked. Defaults to an eighth of a turn.
  float slope_cost;   // Sloping ground costs 1 + slope_cost * rise / run.
} flownav_walker;

FLOWNAV_API flownav_result flownav_collider_init(flownav_collider* collider, uint32_t size);
FLOWNAV_API flownav_result flownav_collider_add(flownav_world world,
                                                const flownav_collider* collider,
                                                flownav_collider_id* id);
FLOWNAV_API flownav_result flownav_collider_update(flownav_world world, flownav_collider_id id,
                                                   const flownav_collider* collider);
FLOWNAV_API flownav_result flownav_collider_remove(flownav_world world, flownav_collider_id id);
// Its strings are never null. They and its arrays belong to the world, and last until the next
// flownav_collider_get on it.
FLOWNAV_API flownav_result flownav_collider_get(flownav_world world, flownav_collider_id id,
                                                flownav_collider* collider);
// Oldest first.
FLOWNAV_API flownav_result flownav_colliders_list(flownav_world world, flownav_collider_id* ids,
                                                  uint32_t capacity, uint32_t* count);
// The obstacles that stand for a collider on a profile.
FLOWNAV_API flownav_result flownav_collider_obstacles(flownav_world world, flownav_collider_id id,
                                                      uint32_t profile, flownav_obstacle_id* ids,
                                                      uint32_t capacity, uint32_t* count);
// The sensors that stand for a collider that is a sensor.
FLOWNAV_API flownav_result flownav_collider_sensors(flownav_world world, flownav_collider_id id,
                                                    flownav_sensor_id* ids, uint32_t capacity,
                                                    uint32_t* count);
// The collider that an obstacle stands for. It is FLOWNAV_NOT_FOUND if there is none.
FLOWNAV_API flownav_result flownav_obstacle_collider(flownav_world world, flownav_obstacle_id id,
                                                     flownav_collider_id* collider);

FLOWNAV_API flownav_result flownav_walker_init(flownav_walker* walker, uint32_t size);
// At first only profile 0 has a walker, the default one. `walker` may be null, to take it away.
FLOWNAV_API flownav_result flownav_profile_set_walker(flownav_world world, uint32_t profile,
                                                      const flownav_walker* walker);
// `found` tells whether the profile has one. If not, `walker` gets the defaults.
FLOWNAV_API flownav_result flownav_profile_get_walker(flownav_world world, uint32_t profile,
                                                      flownav_walker* walker, flownav_bool* found);
// The y of the walkable level over each point, on the grid or off it.
FLOWNAV_API flownav_result flownav_query_ground_heights(flownav_world world,
                                                        const flownav_vec2* points, uint32_t count,
                                                        float* heights);

// A box that walks, jumps and falls. It is the caller's, and no world holds it.
typedef struct flownav_body {
  uint32_t struct_size;
  flownav_vec3 position;      // Of its centre.
  flownav_vec3 half_extents;  // Defaults to {0.5, 0.5, 0.5}.
  flownav_vec3 velocity;      // Units a second. An axis on which it is stopped becomes 0.
  float step_height;          // The highest step that it climbs while grounded.
  float max_slope;            // The steepest ramp, in radians. Defaults to an eighth of a turn.
  flownav_groups groups;      // The default groups.
  uint64_t user;              // If not 0, it passes through whatever has the same.
  flownav_bool grounded;      // Written by each step: it stands on something.
  uint32_t reserved;          // Leave it 0.
} flownav_body;

typedef struct flownav_body_options {
  uint32_t struct_size;
  float gravity;            // Toward -y, in units a second squared. Defaults to 9.81.
  float terminal_velocity;  // The fastest fall. Defaults to 55.
  // The height of an endless floor, if there is one.
  flownav_bool has_floor;
  float floor;
  uint32_t reserved;  // Leave it 0.
  const char* tag;    // Unless it is empty, only what has this tag stops bodies. May be null.
} flownav_body_options;

// A box of the game's own that may be in a body's way.
typedef struct flownav_barrier {
  uint32_t struct_size;
  flownav_vec3 low, high;
  flownav_groups groups;  // The default groups.
  uint32_t reserved;      // Leave it 0.
  uint64_t user;
  const char* tag;  // May be null.
} flownav_barrier;

FLOWNAV_API flownav_result flownav_body_init(flownav_body* body, uint32_t size);
FLOWNAV_API flownav_result flownav_body_options_init(flownav_body_options* options, uint32_t size);
FLOWNAV_API flownav_result flownav_barrier_init(flownav_barrier* barrier, uint32_t size);
// Moves `bodies` on by `dt` seconds, in place, among the colliders and solid obstacles of a world.
// `options` may be null.
FLOWNAV_API flownav_result flownav_bodies_step(flownav_world world, flownav_body* bodies,
                                               uint32_t count, float dt,
                                               const flownav_body_options* options);
// The same among `barriers` alone. `options` may be null.
FLOWNAV_API flownav_result flownav_bodies_step_among(const flownav_barrier* barriers,
                                                     uint32_t barrier_count, flownav_body* bodies,
                                                     uint32_t count, float dt,
                                                     const flownav_body_options* options);

// ---- Geometry -----------------------------------------------------------------------------------
// These need no world. They give the same bits on every machine, as a language's own sine does not.

// `point` turned about (0, 0) by `angle` radians, from +x toward +y.
FLOWNAV_API flownav_result flownav_geometry_rotate(flownav_vec2 point, float angle,
                                                   flownav_vec2* rotated);
// The turn about Y that matches an obstacle's `rotation`: +x goes toward +z.
FLOWNAV_API flownav_result flownav_geometry_yaw(float rotation, flownav_quaternion* turn);
// Where the centre of a circle must go to be out of `box`.
FLOWNAV_API flownav_result flownav_geometry_push_circle_out_of_box(flownav_vec2 center,
                                                                   float radius, flownav_box box,
                                                                   flownav_vec2* pushed);
// Whether any point of the segment is in `box` or on its edge.
FLOWNAV_API flownav_result flownav_geometry_segment_hits_box(flownav_vec2 from, flownav_vec2 to,
                                                             flownav_box box, flownav_bool* hits);
// The least box round a shape that is turned by `rotation`, and then put at `position`.
FLOWNAV_API flownav_result flownav_geometry_bounds(const flownav_shape* shape,
                                                   flownav_vec2 position, float rotation,
                                                   flownav_box* bounds);
// The cells of `grid` that such a shape covers, as runs of one row each, in row order.
FLOWNAV_API flownav_result flownav_geometry_cells_covered(flownav_grid grid,
                                                          const flownav_shape* shape,
                                                          flownav_vec2 position, float rotation,
                                                          flownav_rect* runs, uint32_t capacity,
                                                          uint32_t* count);
// The cell that holds `point`. It is FLOWNAV_OUT_OF_RANGE if that is off the grid.
FLOWNAV_API flownav_result flownav_geometry_cell_at(flownav_grid grid, flownav_vec2 point,
                                                    flownav_cell* cell);
FLOWNAV_API flownav_result flownav_geometry_center_of(flownav_grid grid, flownav_cell cell,
                                                      flownav_vec2* center);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using, readability-identifier-naming)
#endif  // FLOWNAV_FLOWNAV_C_H_
