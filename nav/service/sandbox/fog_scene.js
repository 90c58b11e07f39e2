// The ground of the scene that shows fog of war: woods, a lake, ruins and a walled camp.
import { BLOCKED, Terrain, WATER, near, ragged, scatter } from "./terrain.js";

export function borderland() {
  const woods = ragged(6, near(13, [40, 22]), near(12, [88, 80], [104, 84]));
  return new Terrain(144, 96)
    .paint(BLOCKED, (x, y) => woods(x, y) && scatter(Math.floor(x), Math.floor(y), 3) < 0.09)
    .paint(BLOCKED, ragged(4, near(4, [30, 62], [46, 50]), near(5, [74, 12], [80, 30])))
    .paint(WATER, ragged(4, near(9, [66, 60], [76, 54])))
    .fill(BLOCKED, 106, 10, 30, 30)
    .fill(1, 107, 11, 28, 28)
    .fill(1, 106, 28, 1, 5);
}
