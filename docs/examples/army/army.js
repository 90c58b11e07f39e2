// An army on a Tiled map. The map says what blocks and what is slow, and where the army starts.
import { agentStates, init, World } from "flownav/maps";
import valley from "./valley.tmx?raw";

const TICK = 0.05;
const RADIUS = 3.5;
const SCALE = 2; // Pixels of the canvas to one of the map.
/** @type {Record<string, string>} */
const COLORS = {
  road: "#b09a6b",
  bridge: "#8a6238",
  mud: "#5d5136",
  water: "#2f6690",
  forest: "#24452c",
  wall: "#8d929c",
  house: "#a5523f",
  tower: "#d5d9e2",
};

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const formation = /** @type {HTMLSelectElement} */ (document.getElementById("formation"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
addEventListener("error", (event) => (status.textContent = event.message));

await init();
const world = World.loadMap(valley, { name: "valley.tmx", tileClasses: true });
const { columns, rows, cellSize } = world.grid;
const { names, cells } = world.tileClasses();
canvas.width = columns * cellSize * SCALE;
canvas.height = rows * cellSize * SCALE;

// Objects that block nothing are inactive obstacles, so a game can find its markers among them.
const objects = Array.from(world.obstacles.list(), (id) => world.obstacles.get(id));
const places = Object.fromEntries(objects.map(({ name, position }) => [name, position]));

const spots = world.agents.freeSpots(places.Camp, { radius: RADIUS }, 400);
const army = world.agents.addMany(
  Array.from({ length: spots.length / 2 }, (_, i) => ({
    position: { x: spots[2 * i], y: spots[2 * i + 1] },
    radius: RADIUS,
    speed: 56,
  })),
);
let goal = places.Keep;
world.agents.move(army, goal);

canvas.addEventListener("click", (event) => {
  const perPixel = canvas.width / canvas.clientWidth / SCALE;
  const point = { x: event.offsetX * perPixel, y: event.offsetY * perPixel };
  if (event.shiftKey) toggleTower(point);
  else send(point);
});
formation.addEventListener("change", () => send(goal));

/** @param {import("flownav").Vec2} point */
function send(point) {
  world.agents.move(army, point, {
    formation: /** @type {import("flownav").Formation} */ (formation.value),
  });
  goal = point;
}

/** @param {import("flownav").Vec2} position */
function toggleTower(position) {
  const tower = world.obstacles
    .inBox([position, position])
    .find(({ id }) => world.obstacles.get(id).className === "tower");
  if (tower) world.obstacles.remove(tower.id);
  else world.obstacles.add({ position, shape: { type: "circle", radius: 20 }, className: "tower" });
  ground = drawGround();
}

function drawGround() {
  const picture = new OffscreenCanvas(canvas.width, canvas.height);
  const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
  brush.scale(SCALE, SCALE);
  cells.forEach((name, i) => {
    brush.fillStyle = COLORS[names[name]] ?? "#4c7543";
    brush.fillRect(
      (i % columns) * cellSize,
      Math.floor(i / columns) * cellSize,
      cellSize,
      cellSize,
    );
  });
  for (const { id, bounds } of world.obstacles.live()) {
    const { className } = world.obstacles.get(id);
    const { low, high } = bounds;
    brush.fillStyle = COLORS[className];
    brush.beginPath();
    brush.roundRect(low.x, low.y, high.x - low.x, high.y - low.y, className === "tower" ? 20 : 2);
    brush.fill();
  }
  return picture;
}

/** @param {number} x @param {number} y @param {number} radius @param {string} color */
function drawDisc(x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x * SCALE, y * SCALE, radius * SCALE, 0, 2 * Math.PI);
  pen.fill();
}

let ground = drawGround();
const units = world.agents.readAll();
let last = performance.now();
let owed = 0;

// Ticks come at a fixed rate, and each frame is drawn between the last two.
requestAnimationFrame(function frame() {
  const now = performance.now();
  owed = Math.min(owed + (now - last) / 1000, 5 * TICK);
  last = now;
  for (; owed >= TICK; owed -= TICK) world.step(TICK);
  const { count, positions, states } = world.agents.readAll({ into: units, blend: owed / TICK });

  pen.drawImage(ground, 0, 0);
  drawDisc(goal.x, goal.y, 12, "#ffffff66");
  let moving = 0;
  for (let i = 0; i < count; ++i) {
    const underWay = agentStates[states[i]] === "moving";
    drawDisc(positions[2 * i], positions[2 * i + 1], RADIUS, underWay ? "#ffb03b" : "#fff0cf");
    if (underWay) ++moving;
  }
  status.textContent = `${moving} of ${count} on the march, tick ${world.tick}`;
  requestAnimationFrame(frame);
});
