// The game's own tiles coming in, and shapes going out to its physics engine.
import type * as C from "./generated/types.js";
import { type Ids, listOf } from "./lists.js";
import { Owned, Part } from "./owned.js";
import type { Numbers } from "./values.js";

/** Keeps a profile in step with the game's tiles. Disposing of it removes its cells and sensors. */
export class TileLayer extends Owned {
  /** `tiles` has an index into `classes` for each tile of `rect`, row by row, or one for all. */
  write(rect: C.RectInit, classes: Iterable<string>, tiles: number | Numbers): void {
    this.c.flownav_tile_layer_write(this.handle, rect, classes, listOf(tiles));
  }

  /** Forgets the tiles of some chunks. */
  evict(chunks: Iterable<C.CellInit>): void {
    this.c.flownav_tile_layer_evict(this.handle, chunks);
  }

  /** Brings the profile up to date, and returns the chunks that changed. */
  sync(): C.SyncReport {
    return this.c.flownav_tile_layer_sync(this.handle);
  }

  /** The loaded chunks, in row order. */
  chunks(): C.Cell[] {
    return this.c.flownav_tile_layer_chunks(this.handle);
  }

  /** From 1 to 254. */
  number(): number {
    return this.c.flownav_tile_layer_number(this.handle);
  }

  /** The sensor of a tile class, or 0. */
  sensor(className: string): number {
    return this.c.flownav_tile_layer_sensor(this.handle, className);
  }

  /** The blocked tiles and the sensor tiles that are loaded, for a physics engine. */
  exportTiles(options: C.ExportOptions = {}): C.ExportedChunk[] {
    return this.c.flownav_export_tiles(this.handle, options).chunks;
  }
}

export class PhysicsExport extends Part {
  /** The cells that are blocked for any reason. */
  exportCells(
    profile = 0,
    options: C.ExportOptions = {},
    layout: C.TileLayout = {},
  ): C.ExportedChunk[] {
    return this.c.flownav_export_cells(this.world, profile, layout, options).chunks;
  }

  /** The active obstacles that are solid, or that a material makes sensors. */
  exportObstacles(options: C.ExportOptions = {}): C.ExportedObstacle[] {
    return this.c.flownav_export_obstacles(this.world, options).obstacles;
  }

  exportObstaclesById(ids: Ids, options: C.ExportOptions = {}): C.ExportedObstacle[] {
    return this.c.flownav_export_obstacles_by_id(this.world, listOf(ids), options).obstacles;
  }

  /** Any shape, as convex parts. */
  exportShape(
    shape: C.ShapeInit,
    position: C.Vec2Init = [0, 0],
    rotation = 0,
    options: C.ExportOptions = {},
  ): C.ShapePart[] {
    return this.c.flownav_export_shape(this.world, shape, position, rotation, options).parts;
  }
}
