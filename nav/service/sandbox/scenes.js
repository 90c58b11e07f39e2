// The built-in scenes. Each is only a list of commands.
import { SIGHT_RANGE } from "./fog.js";
import { borderland } from "./fog_scene.js";
import { BLOCKED, Terrain, WATER, hills, near, ragged, scatter } from "./terrain.js";
import { SIZES, formation } from "./units.js";

/** @import { Command, Pair } from "./api.js" */
/** @import { Title } from "./app.js" */
/** @typedef {Title & {commands: () => Command[]}} Scene */

const [SMALL, MEDIUM, LARGE, HUGE] = SIZES;

/** Raises the armies of a new world, whose agents are numbered from 1. */
class Muster {
  #count = 0;

  /**
   * @param {Terrain} terrain
   * @param {Pair} goal
   * @param {[size: typeof SMALL, count: number, at: Pair][]} companies
   * @returns {Command[]}
   */
  march(
    terrain,
    goal,
    companies,
    { team = 0, profile = 0, spread = 1, sight = SIGHT_RANGE, how = {} } = {},
  ) {
    const first = this.#count + 1;
    const commands = companies.map(([{ radius, speed }, count, [x, y]]) => {
      const places = formation({ x, y }, count, radius * spread, (place) =>
        terrain.isOpen(place.x, place.y),
      );
      const positions = places.map((place) =>
        [place.x, place.y].map((value) => Math.round(value * 100) / 100),
      );
      this.#count += positions.length;
      return { op: "add_agents", positions, radius, speed, team, profile, sight_range: sight };
    });
    const agents = Array.from({ length: this.#count + 1 - first }, (_, i) => first + i);
    return [...commands, { op: "move", agents, goal, ...how }];
  }
}

/** @param {string} name @param {Pair} position @param {number} width @param {number} [height] A tower has none. @returns {Command} */
function building(name, position, width, height) {
  const shape = height
    ? { type: "rectangle", width, height }
    : { type: "circle", radius: width / 2 };
  return { op: "add_obstacle", name, position, shape };
}

function valley() {
  const clearings = ragged(
    7,
    near(24, [30, 120]),
    near(24, [162, 38]),
    near(21, [32, 32]),
    near(21, [160, 130]),
    near(25, [90, 84], [102, 76]),
    near(13, [94, 20], [106, 22]),
    near(13, [84, 140], [100, 138]),
    near(7, [30, 120], [62, 106], [90, 84]),
    near(7, [102, 76], [132, 58], [162, 38]),
    near(6, [30, 120], [16, 78], [32, 32], [62, 18], [100, 20], [162, 38]),
    near(6, [30, 120], [62, 142], [126, 142], [160, 130], [176, 86], [162, 38]),
    near(5, [32, 32], [58, 56], [90, 80]),
    near(5, [102, 84], [134, 104], [160, 130]),
    near(10, [18, 76]),
    near(11, [172, 86]),
  );
  const terrain = new Terrain(192, 160, BLOCKED)
    .paint(1, clearings)
    .paint(
      BLOCKED,
      ragged(4, near(6, [97, 79]), near(3, [80, 72]), near(3, [110, 94]), near(3, [104, 142])),
    )
    .cover(
      4,
      ragged(
        4,
        near(8, [88, 98], [98, 100]),
        near(6, [16, 74]),
        near(6, [114, 66]),
        near(6, [96, 16]),
        near(6, [172, 90]),
      ),
    )
    .cover(0.5, near(1.5, [20, 34], [40, 36], [58, 56], [72, 64]))
    .cover(0.5, near(1.5, [44, 130], [62, 142], [92, 134], [126, 142], [150, 132]));
  return [
    terrain.create(),
    terrain.write(),
    building("Keep", [170, 30], 12, 8),
    building("Hall", [152, 24], 10, 6),
    building("Tower", [176, 46], 6),
    building("Tower", [142, 40], 6),
    building("Farm", [28, 24], 10, 6),
    building("House", [42, 26], 4, 4),

    building("Mill", [162, 122], 8),
    building("Store", [162, 138], 10, 6),
    building("Inn", [90, 68], 8, 6),
    // They are one team, since enemies who meet at one goal wall each other in.
    ...new Muster().march(
      terrain,
      [160.5, 43.5],
      [
        [SMALL, 520, [35, 116]],
        [MEDIUM, 36, [26, 135]],
        [LARGE, 7, [14, 122]],
        [SMALL, 200, [32, 45]],
        [MEDIUM, 12, [18, 32]],
      ],
    ),
  ];
}

function gates() {
  const terrain = new Terrain(112, 88).fill(BLOCKED, 54, 0, 4, 88);
  for (const [row, width] of [
    [12, 1],
    [30, 2],
    [50, 3],
    [72, 5],
  ])
    terrain.fill(1, 54, row, 4, width);
  return [
    terrain.create(),
    terrain.write(),
    ...new Muster().march(
      terrain,
      [94.5, 13.5],
      [
        [SMALL, 40, [32, 10]],
        [MEDIUM, 14, [20, 12]],
        [LARGE, 6, [22, 25]],
        [HUGE, 3, [8, 20]],
      ],
    ),
  ];
}

function parade() {
  const terrain = new Terrain(144, 96).fill(BLOCKED, 62, 0, 4, 96);
  const muster = new Muster();
  const armies = ["box", "line", "wedge"].flatMap((shape, i) => {
    const y = 16 + 32 * i;
    terrain.fill(1, 62, y - 3, 4, 6);
    const how = { formation: { shape } };
    return muster.march(
      terrain,
      [124, y],
      [
        [SMALL, shape === "line" ? 14 : 40, [14, y]],
        [MEDIUM, 4, [6, y]],
      ],
      { how },
    );
  });
  return [terrain.create(), terrain.write(), ...armies];
}

function battle() {
  const terrain = new Terrain(128, 80).fill(BLOCKED, 84, 0, 4, 35).fill(BLOCKED, 84, 45, 4, 35);
  const muster = new Muster();
  const bows = { range: 9, needs_line: "bullets", breach: true };
  /** @type {Pair} */
  const keep = [112, 40];
  const guards = muster.march(terrain, [50, 12], [[MEDIUM, 3, [50, 66]]], {
    team: 1,
    how: { loop: true },
  });
  const hunters = muster.march(terrain, [0, 0], [[SMALL, 16, [30, 66]]], {
    how: { goal: { agent: 1 }, range: 0.2 },
  });
  return [
    terrain.create(),
    terrain.write(),
    ...[36, 38, 40, 42, 44].map((y) => ({ ...building("Wall", [86, y], 2, 2), breach_cost: 20 })),
    building("Tower", [104, 40], 4),
    ...guards,
    { op: "move", agents: [1, 2, 3], goal: [50, 68], queue: true, loop: true },
    ...hunters,
    ...muster.march(terrain, keep, [[SMALL, 90, [16, 30]]], { how: bows }),
  ];
}

function river() {
  const water = ragged(
    5,
    near(8, [84, -10], [92, 26], [70, 62], [86, 96], [78, 140]),
    near(17, [74, 62]),
  );
  const island = ragged(3, near(6, [73, 62]));
  const wet = (/** @type {number} */ x, /** @type {number} */ y) => water(x, y) && !island(x, y);
  const land = new Terrain(160, 128)
    .paint(WATER, wet)
    .paint(3, (x, y) => wet(x, y) && Math.abs(y - 104) < 5);
  const boats = new Terrain(160, 128, BLOCKED).paint(1, wet);
  const muster = new Muster();
  return [
    land.create(),
    land.write(0),
    boats.write(1),
    { ...building("Bridge", [91, 26], 30, 6), deck: true },
    building("Fort", [138, 46], 12, 8),
    ...muster.march(boats, [80.5, 118.5], [[LARGE, 9, [87, 8]]], { team: 1, profile: 1 }),
    ...muster.march(
      land,
      [134.5, 62.5],
      [
        [SMALL, 240, [22, 44]],
        [MEDIUM, 24, [20, 64]],
      ],
    ),
  ];
}

function fogOfWar() {
  const terrain = borderland();
  const muster = new Muster();
  return [
    terrain.create(),
    terrain.write(),
    building("Watchtower", [20, 76], 4),
    { op: "add_viewer", position: [20, 76], sight_range: 22 },
    building("Barn", [33, 82], 6, 4),
    building("Silo", [60, 38], 4),
    building("Hall", [124, 18], 10, 6),
    ...muster.march(terrain, [124.5, 68.5], [[MEDIUM, 3, [14, 88]]], { sight: 18 }),
    ...muster.march(terrain, [84.5, 44.5], [[SMALL, 24, [120, 30]]], { team: 1 }),
    ...muster.march(terrain, [100.5, 31.5], [[SMALL, 30, [10, 62]]]),
  ];
}

function links() {
  const terrain = new Terrain(144, 96)
    .paint(BLOCKED, ragged(2, near(6, [42, -10], [42, 106])))
    .fill(BLOCKED, 74, 0, 3, 84)
    .fill(BLOCKED, 104, 0, 3, 96);
  /** @param {Pair} from @param {Pair} to @param {number} cost @returns {Command} */
  const link = (from, to, cost, keys = {}) => ({ op: "add_link", from, to, cost, ...keys });
  return [
    terrain.create(),
    terrain.write(),
    link([30.5, 26.5], [53.5, 26.5], 30, { two_way: true }),
    link([30.5, 70.5], [53.5, 70.5], 30, { two_way: true }),
    link([72.5, 20.5], [78.5, 20.5], 12, { two_way: true, max_radius: SMALL.radius }),
    link([92.5, 44.5], [128.5, 80.5], 0),
    link([109.5, 12.5], [101.5, 12.5], 8),
    ...new Muster().march(
      terrain,
      [126.5, 30.5],
      [
        [SMALL, 120, [14, 34]],
        [MEDIUM, 12, [14, 52]],
        [LARGE, 4, [14, 66]],
      ],
    ),
  ];
}

function maze() {
  const [columns, rows, pitch, wall] = [20, 16, 8, 2];
  const terrain = new Terrain(columns * pitch + wall, rows * pitch + wall, BLOCKED);
  const seen = new Set([0]);
  for (const path = [[0, 0]]; path.length > 0;) {
    const [x, y] = path[path.length - 1];
    const ways = [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ].filter(([u, v]) => u >= 0 && v >= 0 && u < columns && v < rows && !seen.has(v * columns + u));
    if (ways.length === 0) {
      path.pop();
      continue;
    }
    const [u, v] = ways[Math.floor(scatter(x, y, seen.size) * ways.length)];
    const [across, down] = [Math.abs(u - x) + 1, Math.abs(v - y) + 1];
    terrain.fill(
      1,
      Math.min(x, u) * pitch + wall,
      Math.min(y, v) * pitch + wall,
      across * pitch - wall,
      down * pitch - wall,
    );
    seen.add(v * columns + u);
    path.push([u, v]);
  }
  terrain.fill(1, wall, wall, 2 * pitch - wall, 2 * pitch - wall);
  return [
    terrain.create(),
    terrain.write(),
    ...new Muster().march(terrain, [157.5, 125.5], [[SMALL, 100, [9, 9]]]),
  ];
}

function tenThousand() {
  /** @type {Pair[]} */
  const camps = [
    [130, 130],
    [894, 130],
    [894, 894],
    [130, 894],
  ];
  const inCamp = (/** @type {number} */ x, /** @type {number} */ y) =>
    (Math.abs(x - 512) - 382) ** 2 + (Math.abs(y - 512) - 382) ** 2 < 105 ** 2;
  const height = (/** @type {number} */ x, /** @type {number} */ y) =>
    hills(x, y, 72, 7) + 0.45 * hills(x, y, 29, 8) + 0.16 * hills(x, y, 11, 9);
  const terrain = new Terrain(1024, 1024)
    .paint(4, (x, y) => !inCamp(x, y) && height(x, y) < -0.85)
    .paint(BLOCKED, (x, y) => !inCamp(x, y) && height(x, y) > 0.42);
  const muster = new Muster();
  const armies = camps.flatMap(([x, y], team) => {
    /** @type {Pair} */
    const goal = [1024.5 - x, 1024.5 - y];
    return muster.march(terrain, goal, [[SMALL, 2500, [x, y]]], { team, spread: 4, sight: 0 });
  });
  return [terrain.create(), terrain.write(), ...armies];
}

/** @type {Scene[]} */
export const SCENES = [
  {
    name: "Valley",
    about: "Paint a wall or drag a building into their way, and watch which tiles need work.",
    commands: valley,
  },
  {
    name: "Four gates",
    about:
      "Each size of unit takes the nearest gate that it fits. Change the size under Overlays to see its field.",
    commands: gates,
  },
  {
    name: "Formations",
    about:
      "A box, a line and a wedge narrow for their gates, and form again. Pick a formation, and send them back.",
    commands: parade,
  },
  {
    name: "Battle",
    about:
      "A pack runs down a patrol, and archers stop at the wall in their way. Delete that, and they go on to places with a clear shot.",
    commands: battle,
  },
  {
    name: "River",
    about: "Boats and infantry have a profile each. Switch between them, or drag the bridge.",
    profiles: ["Infantry", "Boats"],
    commands: river,
  },
  {
    name: "Fog of war",
    about:
      "Walls, trees and buildings hide what is behind them, and water does not. Switch the team under Overlays.",
    fog: true,
    commands: fogOfWar,
  },
  {
    name: "Links",
    about:
      "Two ferries, a ladder for the small, a teleporter, and a one-way gate back. Build on an end to shut one.",
    commands: links,
  },
  {
    name: "Maze",
    about: "Erase a wall to make a short cut, or close the way and turn on Regions.",
    commands: maze,
  },
  {
    name: "Ten thousand",
    about: "Four armies of 2,500 swap corners on a map of 1024 × 1024 cells. Scroll to zoom in.",
    commands: tenThousand,
  },
  {
    name: "Empty field",
    about: "Paint some walls, spawn units, and right-click to send them.",
    commands: () => [new Terrain(96, 72).create()],
  },
];
