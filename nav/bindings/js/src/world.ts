// A world, which holds all the rest.
import { Agents } from "./agents.js";
import { Cache, Field, Queries } from "./fields.js";
import type * as C from "./generated/types.js";
import { PhysicsExport, TileLayer } from "./levels.js";
import { type Goals, goalsOf, listOf } from "./lists.js";
import { Owned } from "./owned.js";
import { Profile } from "./profile.js";
import { library, raw } from "./start.js";
import { Colliders, Links, Obstacles, Sensors, Vision } from "./things.js";
import { type Bytes, named, only, tagOf, wrongType } from "./values.js";

export type LoadOptions = Pick<C.WorldOptions, "fieldCacheBytes">;

export interface LoadMapOptions extends Omit<C.MapOptions, "files" | "root">, LoadOptions {
  /** The map's own path, for messages and for finding the files that it names. */
  name?: string;
  /** Its tilesets, templates and levels, by path. A bare name stands for that file in any folder. */
  files?: Record<string, Bytes> | ReadonlyMap<string, Bytes>;
}

/** For rollback. It shares all that is unchanged with its world. */
export class Snapshot extends Owned {
  /** Puts its world back as it was. It can be restored any number of times. */
  restore(): void {
    this.c.flownav_snapshot_restore(this.handle);
  }
}

// What the static functions pass to the constructor, in place of options.
class Loaded {
  constructor(readonly handle: bigint) {}
}

export class World extends Owned {
  readonly agents: Agents = new Agents(this);
  readonly obstacles: Obstacles = new Obstacles(this);
  readonly sensors: Sensors = new Sensors(this);
  readonly links: Links = new Links(this);
  readonly vision: Vision = new Vision(this);
  readonly colliders: Colliders = new Colliders(this);
  readonly queries: Queries = new Queries(this);
  readonly physics: PhysicsExport = new PhysicsExport(this);
  readonly cache: Cache = new Cache(this);

  constructor(options: C.WorldOptions & { width: number; height: number }) {
    const handle = options instanceof Loaded ? options.handle : raw.flownav_world_create(options);
    super("world", handle, library());
  }

  /** From what `save` gave, in any language and on any machine. */
  static load(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): World {
    if (typeof bytes === "string") throw wrongType("the save", bytes, "a Uint8Array");
    const handle = raw.flownav_world_load(bytes, only(options, ["fieldCacheBytes"], "options"));
    return new World(new Loaded(handle) as never);
  }

  /** From the contents of a map file of any format. It needs the `init` of "flownav/maps". */
  static loadMap(bytes: Bytes, options: LoadMapOptions = {}): World {
    const { name = "map", files = {}, fieldCacheBytes, ...others } = named(options, "options");
    const beside = tagOf(files) === "Map" ? files : Object.entries(named(files, "files"));
    const all = new Map([...(beside as Iterable<[string, Bytes]>), [name, bytes]]);
    const listed = Array.from(all, ([path, contents]) => ({ name: path, bytes: contents ?? null }));
    const handle = raw.flownav_world_load_map(
      name,
      { ...others, files: listed },
      { fieldCacheBytes },
    );
    return new World(new Loaded(handle) as never);
  }

  get grid(): C.Grid {
    return this.c.flownav_world_grid(this.handle);
  }

  /** The number of steps so far. */
  get tick(): number {
    return this.c.flownav_world_tick(this.handle);
  }

  /** Moves the agents on by `dt` seconds, as one tick. */
  step(dt: number): void {
    this.c.flownav_world_step(this.handle, dt);
  }

  /** The seconds that the last step took, by phase. Never feed them to a simulation. */
  tickTimes(): C.TickTimes {
    return this.c.flownav_world_tick_times(this.handle);
  }

  /** Equal on every machine that has made the same calls, in whatever language. */
  hash(): bigint {
    return this.c.flownav_world_hash(this.handle);
  }

  /** The whole simulation state. */
  save(): Uint8Array {
    return this.c.flownav_world_save(this.handle);
  }

  snapshot(): Snapshot {
    return new Snapshot("snapshot", this.c.flownav_snapshot_create(this.handle), this);
  }

  profile(index = 0): Profile {
    return new Profile(this, index);
  }

  /** Equal requests share their work. */
  field(goals: Goals, options: C.FieldOptions = {}): Field {
    const field = this.c.flownav_field_create(this.handle, goalsOf(goals), options);
    return new Field("field", field, this);
  }

  /** Solves whole fields. It is optional: a sample solves what it needs. */
  solve(fields: Field | Iterable<Field>): void {
    const handles = Array.from(listOf(fields), (field, i) => {
      if (field instanceof Field) return field.handle;
      throw wrongType(`fields[${i}]`, field, "a Field");
    });
    this.c.flownav_fields_solve(this.handle, handles);
  }

  tileLayer(
    rules: Iterable<C.TileRule>,
    layout: C.TileLayout = {},
    options: C.TileLayerOptions = {},
  ): TileLayer {
    const layer = this.c.flownav_tile_layer_create(this.handle, rules, layout, options);
    return new TileLayer("tile_layer", layer, this);
  }

  /** What its map had that loaded, but is probably a mistake. */
  warnings(): string[] {
    return this.c.flownav_world_warnings(this.handle);
  }

  /** What its map file holds, and what the rules made of that. */
  mapInfo(): C.MapInfo {
    return this.c.flownav_world_map_info(this.handle);
  }

  /** Each cell's class, if the map was loaded with `tileClasses`. */
  tileClasses(): C.TileClasses {
    return this.c.flownav_world_tile_classes(this.handle);
  }

  /** Adds the obstacles of a JSON scene, under the name `scene`. It needs "flownav/maps". */
  addScene(text: string, scene = ""): Omit<C.SceneReport, "text"> {
    const { obstacles, warnings } = this.c.flownav_world_add_scene(this.handle, text, scene);
    return { obstacles, warnings };
  }

  /** Writes the obstacles of a scene, or all, as JSON. It needs "flownav/maps". */
  formatScene(scene: string | null = null): Omit<C.SceneReport, "obstacles"> {
    const { text, warnings } = this.c.flownav_world_format_scene(this.handle, scene);
    return { text, warnings };
  }

  /** Removes every obstacle, sensor and collider of a scene, and returns their number. */
  removeScene(scene: string): number {
    return this.c.flownav_world_remove_scene(this.handle, scene);
  }
}
