// What a world holds by id, other than agents. `add` returns the id, and `update` changes the
// members that are given and keeps the others.
import type * as C from "./generated/types.js";
import { areaOf, changed } from "./lists.js";
import { Part } from "./owned.js";
import type { Numbers, Points } from "./values.js";

export class Obstacles extends Part {
  add(obstacle: C.ObstacleInit): number {
    return this.c.flownav_obstacle_add(this.world, obstacle);
  }

  get(id: number): C.Obstacle {
    return this.c.flownav_obstacle_get(this.world, id);
  }

  update(id: number, changes: C.ObstacleInit): void {
    this.c.flownav_obstacle_update(this.world, id, changed(this.get(id), changes));
  }

  remove(id: number): void {
    this.c.flownav_obstacle_remove(this.world, id);
  }

  /** All obstacles, active or not. */
  list(): Float64Array {
    return this.c.flownav_obstacles_list(this.world);
  }

  /** The active ones. */
  live(): C.ObstacleSummary[] {
    return this.c.flownav_obstacles_live(this.world);
  }

  /** The active ones whose bounds touch `box` and that interact with `groups`. */
  inBox(box: C.BoxInit, groups: C.GroupsInit = {}): C.ObstacleSummary[] {
    return this.c.flownav_obstacles_in_box(this.world, box, groups);
  }
}

export class Sensors extends Part {
  add(sensor: C.SensorInit): number {
    return this.c.flownav_sensor_add(this.world, sensor);
  }

  get(id: number): C.Sensor {
    return this.c.flownav_sensor_get(this.world, id);
  }

  update(id: number, changes: C.SensorInit): void {
    this.c.flownav_sensor_update(this.world, id, changed(this.get(id), changes));
  }

  remove(id: number): void {
    this.c.flownav_sensor_remove(this.world, id);
  }

  list(): Float64Array {
    return this.c.flownav_sensors_list(this.world);
  }

  /** `held` has 1 or 0 for each cell of `rect`, row by row. If it is empty, all are taken out. */
  setCells(id: number, rect: C.RectInit, held: Numbers): void {
    this.c.flownav_sensor_set_cells(this.world, id, rect, held);
  }

  /** Those cells, as runs of one row each. */
  cells(id: number): C.Rect[] {
    return this.c.flownav_sensor_get_cells(this.world, id);
  }

  /** The agents that have entered it and not left it. */
  agents(id: number): Float64Array {
    return this.c.flownav_sensor_agents(this.world, id);
  }

  /** What happened in the last tick. */
  events(): C.SensorEvent[] {
    return this.c.flownav_sensors_events(this.world);
  }
}

export class Links extends Part {
  add(link: C.LinkInit): number {
    return this.c.flownav_link_add(this.world, link);
  }

  get(id: number): C.Link {
    return this.c.flownav_link_get(this.world, id);
  }

  /** Agents that are on it go on to its end. */
  remove(id: number): void {
    this.c.flownav_link_remove(this.world, id);
  }

  list(): Float64Array {
    return this.c.flownav_links_list(this.world);
  }
}

export class Vision extends Part {
  addViewer(viewer: C.ViewerInit): number {
    return this.c.flownav_viewer_add(this.world, viewer);
  }

  getViewer(id: number): C.Viewer {
    return this.c.flownav_viewer_get(this.world, id);
  }

  updateViewer(id: number, changes: C.ViewerInit): void {
    this.c.flownav_viewer_update(this.world, id, changed(this.getViewer(id), changes));
  }

  removeViewer(id: number): void {
    this.c.flownav_viewer_remove(this.world, id);
  }

  listViewers(): Float64Array {
    return this.c.flownav_viewers_list(this.world);
  }

  /** For each point, an index into `visibilities`. */
  at(team: number, points: Points<C.Vec2Init>): Uint8Array {
    return this.c.flownav_vision_at(this.world, team, points);
  }

  /** Likewise for each cell of `rect`, or of the grid, row by row. */
  read(team: number, rect?: C.RectInit): Uint8Array {
    const area = areaOf(this.c.flownav_world_grid(this.world), rect);
    return this.c.flownav_vision_read(this.world, team, ...area);
  }

  /** Reveals a part of the map, or makes a team forget it. */
  setExplored(team: number, rect: C.RectInit, explored = true): void {
    this.c.flownav_vision_set_explored(this.world, team, rect, explored);
  }
}

/** These need the `init` of "flownav/maps". */
export class Colliders extends Part {
  add(collider: C.ColliderInit): number {
    return this.c.flownav_collider_add(this.world, collider);
  }

  get(id: number): C.Collider {
    return this.c.flownav_collider_get(this.world, id);
  }

  update(id: number, changes: C.ColliderInit): void {
    this.c.flownav_collider_update(this.world, id, changed(this.get(id), changes));
  }

  remove(id: number): void {
    this.c.flownav_collider_remove(this.world, id);
  }

  /** Oldest first. */
  list(): Float64Array {
    return this.c.flownav_colliders_list(this.world);
  }

  /** The obstacles that stand for it on a profile. */
  obstacles(id: number, profile = 0): Float64Array {
    return this.c.flownav_collider_obstacles(this.world, id, profile);
  }

  /** The sensors that stand for it, if it is a sensor. */
  sensors(id: number): Float64Array {
    return this.c.flownav_collider_sensors(this.world, id);
  }

  /** The collider that an obstacle stands for. */
  ofObstacle(obstacle: number): number {
    return this.c.flownav_obstacle_collider(this.world, obstacle);
  }

  /** Returns the bodies as they are after `dt` seconds among the colliders and solid obstacles. */
  stepBodies(bodies: Iterable<C.BodyInit>, dt: number, options: C.BodyOptions = {}): C.Body[] {
    return this.c.flownav_bodies_step(this.world, bodies, dt, options);
  }
}
