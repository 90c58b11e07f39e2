// A whole game in small: a squad marches on a base, and a wall goes up across its way.
import { init, World } from "flownav";

// [begin README]
await init();
const world = new World({ width: 128, height: 64 });
world.profile(0).fill([30, 0, 10, 40], { cost: 3 }); // Mud: three times as slow.
const squad = [4, 5, 6, 7, 8].flatMap((x) =>
  [30, 31, 32, 33].map((y) => world.agents.add({ position: [x, y], radius: 0.4, speed: 4 })),
);
world.agents.move(squad, [120, 32]); // They all share one route.
// [end README]

let arrived = 0;
while (arrived < squad.length) {
  if (world.tick === 200) {
    // A wall goes up. The field is repaired, and the squad turns.
    world.obstacles.add({ position: [80, 40], shape: { type: "rectangle", width: 2, height: 48 } });
  }
  world.step(0.05);
  arrived += world.agents.events().filter((event) => event.type === "arrived").length;

  const [x, y] = world.agents.readAll().positions; // This stands for the game's renderer.
  if (world.tick % 100 === 0) {
    const seconds = String(world.tick / 20).padStart(3);
    console.log(`${seconds} s: the first unit is at (${x.toFixed(1)}, ${y.toFixed(1)})`);
  }
}

console.log(`all ${arrived} arrived after ${world.tick} ticks`);
console.log(`hash ${world.hash().toString(16).padStart(16, "0")}`);
world.dispose();
