// All that both entry points offer.
import { enums } from "./generated/tables.js";
import { raw } from "./start.js";

export type { Agents, TickEvent } from "./agents.js";
export type { Cache, Field, Path, Queries } from "./fields.js";
export { ALL_GROUPS, API_VERSION, DISTANCE_PER_CELL, Feature, Group } from "./generated/tables.js";
export type * from "./generated/types.js";
export type { PhysicsExport, TileLayer } from "./levels.js";
export type { Goals, Ids } from "./lists.js";
export type { Profile, Undo } from "./profile.js";
export { raw, type WasmSource } from "./start.js";
export type { Colliders, Links, Obstacles, Sensors, Vision } from "./things.js";
export type { Units } from "./units.js";
export type { Bytes, ErrorCode, Numbers, Paint, Points, Samples } from "./values.js";
export { FlownavError } from "./values.js";
export { type LoadMapOptions, type LoadOptions, type Snapshot, World } from "./world.js";

/** The names of the numbers in bulk data. */
export const agentStates = enums.agent_state;
export const sampleStates = enums.sample_state;
export const visibilities = enums.visibility;

/** The release, such as "0.2.0". */
export const version = raw.flownav_version;
/** Peers that differ in it cannot play together. */
export const simulationVersion = raw.flownav_simulation_version;

/** These need no world. They give the same bits on every machine, as Math.sin does not. */
export const geometry = Object.freeze({
  rotate: raw.flownav_geometry_rotate,
  yaw: raw.flownav_geometry_yaw,
  pushCircleOutOfBox: raw.flownav_geometry_push_circle_out_of_box,
  segmentHitsBox: raw.flownav_geometry_segment_hits_box,
  bounds: raw.flownav_geometry_bounds,
  cellsCovered: raw.flownav_geometry_cells_covered,
  cellAt: raw.flownav_geometry_cell_at,
  centerOf: raw.flownav_geometry_center_of,
  toScreen: raw.flownav_projection_to_screen,
  toLogical: raw.flownav_projection_to_logical,
});
