import { init, World } from "flownav";

// It has no await at the top, which the default format of Vite's workers cannot hold.
init().then(() => {
  const world = new World({ width: 16, height: 16 });
  world.agents.move(world.agents.add({ position: [1, 1] }), [14, 9]);
  for (let i = 0; i < 50; ++i) world.step(0.05);
  console.log(`worker ${world.hash()}`);
});
