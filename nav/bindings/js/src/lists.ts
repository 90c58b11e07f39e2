// Arguments that may be one thing or several, and the sizes of rectangles.
import { isList } from "./codecs.js";
import type { GoalInit, Grid, Rect, RectInit } from "./generated/types.js";
import { named, type Numbers } from "./values.js";

/** One id, or a list of them. */
export type Ids = number | Numbers;
/** One goal, or a list of which each route ends at the cheapest. A point is a goal too. */
export type Goals = GoalInit | readonly GoalInit[];

export function listOf<T>(value: T | Iterable<T>): Iterable<T> {
  return (isList(value) ? value : [value]) as Iterable<T>;
}

export function goalsOf(goals: Goals): Iterable<GoalInit> {
  const isPoint = isList(goals) && typeof (goals as unknown[])[0] === "number";
  return isPoint ? [goals as GoalInit] : listOf<GoalInit>(goals as GoalInit);
}

/** `rect`, or the whole grid, and the number of its cells. */
export function areaOf(grid: Grid, rect?: RectInit): [RectInit, number] {
  const { columns, rows } = grid;
  if (rect === undefined) return [[0, 0, columns, rows], columns * rows];
  const [width, height] = isList(rect)
    ? [(rect as readonly number[])[2], (rect as readonly number[])[3]]
    : [(rect as Rect)?.columns, (rect as Rect)?.rows];
  // No room is taken for a rectangle that the call will refuse.
  const fits = width >= 0 && width <= columns && height >= 0 && height <= rows;
  return [rect, fits ? width * height : 0];
}

/** What a thing is now, with `changes`. */
export function changed<T>(present: object, changes: T): T {
  const given = Object.entries(named(changes, "changes")).filter(([, to]) => to !== undefined);
  return { ...present, ...Object.fromEntries(given) } as T;
}
