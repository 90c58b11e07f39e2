// The cells of one profile. A rectangle that is left out is the whole grid.
import type * as C from "./generated/types.js";
import { areaOf, changed, listOf } from "./lists.js";
import { Owned, Part } from "./owned.js";
import type { Numbers, Paint } from "./values.js";

export class Undo extends Owned {
  /** Undoes the edits. The next call redoes them, and so on. */
  apply(): void {
    this.c.flownav_undo_apply(this.handle);
  }
}

export class Profile extends Part {
  /** From 0 to 255. */
  readonly index: number;

  /** @internal */
  constructor(world: Owned, index: number) {
    super(world);
    this.index = index;
    this.revision(); // A bad index is an error here, where it was given.
  }

  fill(rect: C.RectInit, paint: Paint): void {
    this.c.flownav_profile_fill(this.world, this.index, rect, paint);
  }

  /** One cost for each cell of `rect`, row by row. Infinity stands for a blocked cell. */
  write(rect: C.RectInit, costs: Numbers): void {
    this.c.flownav_profile_write(this.world, this.index, rect, costs);
  }

  /** The costs that edits and obstacles give together, in the same form. */
  read(rect?: C.RectInit): Float32Array {
    return this.c.flownav_profile_read(this.world, this.index, ...this.#area(rect));
  }

  /** 1 for each cell that itself stops sight and bullets, and otherwise 0. */
  readOpaque(rect?: C.RectInit): Uint8Array {
    return this.c.flownav_profile_read_opaque(this.world, this.index, ...this.#area(rect));
  }

  /** Makes the edits in order, or none of them if any is bad. */
  edit(edits: C.Edit | Iterable<C.Edit>): void {
    this.editWithUndo(edits).dispose();
  }

  editWithUndo(edits: C.Edit | Iterable<C.Edit>): Undo {
    const undo = this.c.flownav_profile_edit(this.world, this.index, listOf(edits));
    return new Undo("undo", undo, this.owner);
  }

  /** Clears all manual edits. Obstacles stay. */
  reset(): void {
    this.c.flownav_profile_reset(this.world, this.index);
  }

  /** It rises when a cell's combined value changes, and only then. */
  revision(): number {
    return this.c.flownav_profile_revision(this.world, this.index);
  }

  /** The revision at which the 32x32 chunk that holds `cell` last changed. */
  chunkRevision(cell: C.CellInit): number {
    return this.c.flownav_profile_chunk_revision(this.world, this.index, cell);
  }

  /** Makes it show `base`, live, without the obstacles of some groups. Null makes it plain. */
  setView(view: Omit<C.ViewInit, "active"> | null): void {
    const given = view === null ? {} : changed({ active: true }, view);
    this.c.flownav_profile_set_view(this.world, this.index, given);
  }

  view(): Omit<C.View, "active"> | null {
    const { active, ...view } = this.c.flownav_profile_get_view(this.world, this.index);
    return active ? view : null;
  }

  /** How its units meet 3D colliders. With null, colliders do not mark it. */
  setWalker(walker: C.WalkerInit | null): void {
    this.c.flownav_profile_set_walker(this.world, this.index, walker);
  }

  walker(): C.Walker | null {
    const { walker, found } = this.c.flownav_profile_get_walker(this.world, this.index);
    return found ? walker : null;
  }

  #area(rect?: C.RectInit) {
    return areaOf(this.c.flownav_world_grid(this.world), rect);
  }
}
