// What the types must allow and refuse. It is only compiled, against the sources and the package.
import { type AgentState, agentStates, FlownavError, init, raw, World } from "flownav";
import { type MapInfo, World as MapWorld } from "flownav/maps";

await init();
using world = new World({ width: 8, height: 8 });
const id: number = world.agents.add({ position: [1, 1], user: 7 });
world.agents.move(id, { x: 5, y: 5 }, { formation: "wedge", range: null });
world.agents.move(world.agents.inCircle([1, 1], 2), [[5, 5], { type: "rimOf", obstacle: 1 }]);
world.agents.update(id, world.agents.get(id));
world.obstacles.update(1, world.obstacles.get(1));

const { shape } = world.obstacles.get(1);
export const points: Float32Array | null = shape.type === "polygon" ? shape.points : null;
export const state: AgentState = agentStates[world.agents.readAll().states[0]];
export const hash: bigint = raw.flownav_world_hash(world.handle);
export const info: MapInfo = MapWorld.loadMap("", { files: { "a.tsx": "" } }).mapInfo();
export const isStale = (error: unknown) =>
  error instanceof FlownavError && error.code === "notFound";

// @ts-expect-error A world needs a size.
new World({ width: 8 });
// @ts-expect-error A number is not text.
world.step("0.05");
// @ts-expect-error A point has two coordinates.
world.agents.add({ position: [1] });
// @ts-expect-error A circle has no width.
world.obstacles.add({ shape: { type: "circle", width: 2 } });
// @ts-expect-error There is no such formation.
world.agents.move(id, [1, 1], { formation: "ring" });
// @ts-expect-error There is no such event.
world.agents.events().filter((event) => event.type === "arived");
