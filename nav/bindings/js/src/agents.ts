// Agents, their orders and their events.
import { readUnits, type Units } from "./units.js";
import type * as C from "./generated/types.js";
import { changed, type Goals, goalsOf, type Ids, listOf } from "./lists.js";
import { Part } from "./owned.js";
import { only, type Points } from "./values.js";

export interface TickEvent extends C.AgentEvent {
  /** For "unreachable": the obstacle that is in the way, or 0. */
  obstacle: number;
  /** For "linkEntered" and "linkLeft": the link. */
  link: number;
}

export class Agents extends Part {
  /** Returns its id. */
  add(agent: C.AgentInit): number {
    return this.addMany([agent])[0];
  }

  /** Adds all of them, or none if any is bad. Returns their ids. */
  addMany(agents: Iterable<C.AgentInit>): Float64Array {
    return this.c.flownav_agents_add(this.world, agents);
  }

  get(id: number): C.Agent & C.AgentProgress {
    const { agent, progress } = this.c.flownav_agent_get(this.world, id);
    return { ...agent, ...progress };
  }

  /** Changes the members that are given, and keeps the others and the agent's orders. */
  update(id: number, changes: C.AgentInit): void {
    const { agent, progress } = this.c.flownav_agent_get(this.world, id);
    // What `get` gave can be passed back, though its progress cannot be set.
    const unset = Object.fromEntries(Object.keys(progress).map((name) => [name, undefined]));
    this.c.flownav_agent_update(this.world, id, { ...changed(agent, changes), ...unset });
  }

  remove(id: number): void {
    this.c.flownav_agent_remove(this.world, id);
  }

  teleport(id: number, position: C.Vec2Init): void {
    this.c.flownav_agent_teleport(this.world, id, position);
  }

  /** An inactive agent is out of the world, as cargo is, and keeps its id and orders. */
  setActive(id: number, active: boolean): void {
    this.c.flownav_agent_set_active(this.world, id, active);
  }

  setSpeed(ids: Ids, speed: number): void {
    this.c.flownav_agents_set_speed(this.world, listOf(ids), speed);
  }

  /** For external agents, which the game moves. */
  setPositions(ids: Ids, positions: Points<C.Vec2Init>): void {
    this.c.flownav_agents_set_positions(this.world, listOf(ids), positions);
  }

  /**
   * Copies out every agent. `into` is an earlier result, whose arrays are filled again while the
   * count is the same. `blend` is for drawing: 0 gives the positions from before the last tick.
   */
  readAll(options: { into?: Units; blend?: number } = {}): Units {
    const { into, blend = 1 } = only(options, ["into", "blend"], "options");
    return readUnits(this.owner, into, blend);
  }

  /** The active agents whose discs touch a circle and that interact with `groups`. */
  inCircle(center: C.Vec2Init, radius: number, groups: C.GroupsInit = {}): Float64Array {
    return this.c.flownav_agents_in_circle(this.world, center, radius, groups);
  }

  inBox(box: C.BoxInit, groups: C.GroupsInit = {}): Float64Array {
    return this.c.flownav_agents_in_box(this.world, box, groups);
  }

  /** For each, the nearest agent of another team within `radius`, edge to edge, or 0. */
  nearest(ids: Ids, radius: number, options: C.NearestOptions = {}): Float64Array {
    return this.c.flownav_agents_nearest(this.world, listOf(ids), radius, options);
  }

  /** Up to `count` places near `position` where an agent like `mover` has room, nearest first. */
  freeSpots(position: C.Vec2Init, mover: C.Mover, count: number): Float32Array {
    return this.c.flownav_agents_free_spots(this.world, position, mover, count);
  }

  move(ids: Ids, goals: Goals, options: C.OrderOptionsInit = {}): void {
    this.c.flownav_agents_move(this.world, listOf(ids), goalsOf(goals), options);
  }

  follow(ids: Ids, target: number, options: C.OrderOptionsInit = {}): void {
    this.c.flownav_agents_follow(this.world, listOf(ids), target, options);
  }

  /** Drops all their orders. */
  stop(ids: Ids): void {
    this.c.flownav_agents_stop(this.world, listOf(ids));
  }

  /** Likewise, and they give way to nobody. */
  hold(ids: Ids): void {
    this.c.flownav_agents_hold(this.world, listOf(ids));
  }

  face(ids: Ids, toward: C.Vec2Init): void {
    this.c.flownav_agents_face(this.world, listOf(ids), toward);
  }

  /** The goals of its present order, or the `target` that it follows. It is null with no order. */
  order(id: number): { goals: C.Goal[]; target: number; options: C.OrderOptions } | null {
    const order = this.c.flownav_agent_get_order(this.world, id);
    return order.target === 0 && order.goals.length === 0 ? null : order;
  }

  /** How far it is along a link, or null if it is on none. */
  crossing(id: number): C.LinkCrossing | null {
    const crossing = this.c.flownav_agent_get_crossing(this.world, id);
    return crossing.link === 0 ? null : crossing;
  }

  /** An agent that is held does not leave its link, though its time runs on. */
  holdOnLink(ids: Ids, held = true): void {
    this.c.flownav_agents_hold_on_link(this.world, listOf(ids), held);
  }

  /** What happened in the last tick. */
  events(): TickEvent[] {
    const events = this.c.flownav_agents_events(this.world);
    if (events.length === 0) return [];
    const obstacles = this.c.flownav_agents_event_obstacles(this.world);
    const links = this.c.flownav_agents_event_links(this.world);
    return events.map((event, i) => ({ ...event, obstacle: obstacles[i], link: links[i] }));
  }
}
