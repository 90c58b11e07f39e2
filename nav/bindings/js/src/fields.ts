// Flow fields, their cache, and the questions that need none.
import { enums } from "./generated/tables.js";
import type * as C from "./generated/types.js";
import { areaOf, type Goals, goalsOf } from "./lists.js";
import { Owned, Part } from "./owned.js";
import type { Points, Samples } from "./values.js";

/** It does no work until it is used, and stays right across edits. */
export class Field extends Owned {
  sample(point: C.Vec2Init): C.Sample {
    const { states, directions, costs } = this.sampleMany([point]);
    const [x, y] = directions;
    return { state: enums.sample_state[states[0]], direction: { x, y }, cost: costs[0] };
  }

  sampleMany(points: Points<C.Vec2Init>): Samples {
    return this.c.flownav_field_sample(this.handle, points);
  }

  /** For each point, the link that is the way on from there, or a `link` of 0. */
  sampleLinks(points: Points<C.Vec2Init>): C.SampleLink[] {
    return this.c.flownav_field_sample_links(this.handle, points);
  }

  /** The sample at the centre of each cell of `rect`, or of the grid, row by row. */
  read(rect?: C.RectInit): Samples {
    return this.c.flownav_field_read(this.handle, ...this.#area(rect));
  }

  /** The exact distance of every node, row by row: DISTANCE_PER_CELL for a step at cost 1. */
  distances(): Float32Array {
    return this.c.flownav_field_read_distances(this.handle, this.#area()[1]);
  }

  /** Works toward `points` for at most `budget` tile visits. Returns whether they are ready. */
  prefetch(points: Points<C.Vec2Init>, budget: number): boolean {
    return this.c.flownav_field_prefetch(this.handle, points, budget);
  }

  /** The route from `from` as a short polyline. It is empty if there is no route. */
  trace(from: C.Vec2Init): Float32Array {
    return this.c.flownav_field_trace(this.handle, from);
  }

  /** The index of the goal at which that route ends, or -1. */
  goalReached(from: C.Vec2Init): number {
    return this.c.flownav_field_goal_reached(this.handle, from);
  }

  #area(rect?: C.RectInit) {
    return areaOf(this.c.flownav_world_grid((this.owner as Owned).handle), rect);
  }
}

export class Cache extends Part {
  /** These depend on history, so never feed them to a simulation. */
  stats(): C.CacheStats {
    return this.c.flownav_cache_get_stats(this.world);
  }

  setBudget(bytes: number): void {
    this.c.flownav_cache_set_budget(this.world, bytes);
  }

  /** Drops the tiles of every field. The fields stay valid. */
  evict(): void {
    this.c.flownav_cache_evict(this.world);
  }
}

export interface Path {
  /** x and y of each. It is empty if there is no route. */
  points: Float32Array;
  /** For each point, the link that leads on from it, or 0. */
  links: Float64Array;
  /** World units. Infinite without a route. */
  cost: number;
}

export class Queries extends Part {
  lineClear(ray: C.Ray): boolean {
    return this.linesClear([ray])[0] === 1;
  }

  /** 1 or 0 for each. */
  linesClear(rays: Iterable<C.Ray>): Uint8Array {
    return this.c.flownav_query_lines_clear(this.world, rays);
  }

  /** What stops the ray, or null if its line is clear. */
  raycast(ray: C.Ray): C.RayHit | null {
    return this.raycastMany([ray])[0];
  }

  raycastMany(rays: Iterable<C.Ray>): (C.RayHit | null)[] {
    return this.c.flownav_query_raycast(this.world, rays).map((hit) => (hit.hit ? hit : null));
  }

  /** Whether there is room at both points and a route between them. */
  reachable(from: C.Vec2Init, to: C.Vec2Init, mover: C.Mover = {}): boolean {
    return this.c.flownav_query_reachable(this.world, from, to, mover);
  }

  /** `to` itself if it is reachable, and otherwise the nearest place to it that is. */
  nearestReachable(from: C.Vec2Init, to: C.Vec2Init, mover: C.Mover = {}): C.Vec2 {
    return this.c.flownav_query_nearest_reachable(this.world, from, to, mover);
  }

  /** A taut polyline. It solves no field. */
  findPath(from: C.Vec2Init, to: C.Vec2Init, mover: C.Mover = {}): Path {
    return this.c.flownav_query_find_path(this.world, from, to, mover);
  }

  /** Builds now all that paths and orders would build as they first need it. */
  prepareRoutes(mover: C.Mover = {}): void {
    this.c.flownav_query_prepare_routes(this.world, mover);
  }

  /** What adding `obstacle` would do to the routes from `points` to `goals`, without adding it. */
  preview(
    obstacle: C.ObstacleInit,
    goals: Goals,
    points: Points<C.Vec2Init>,
    options: C.FieldOptions = {},
  ): { after: Samples; cutsOff: boolean } {
    return this.c.flownav_query_preview(this.world, obstacle, goalsOf(goals), options, points);
  }

  /** The y of the walkable 3D level over each point. */
  groundHeights(points: Points<C.Vec2Init>): Float32Array {
    return this.c.flownav_query_ground_heights(this.world, points);
  }
}
