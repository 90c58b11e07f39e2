"""Times reading 10,000 marching agents from Python, against the tick that moves them.

read_agents.sh runs it.
"""
import statistics
import time

from flownav import Agent, At, World


def measure(deaths: bool) -> None:
    world = World(512, 512)
    army = world.agents.add_all(Agent((10 + i % 100, 200 + i // 100)) for i in range(10_000))
    world.agents.move(army, At((500, 256)))
    steps, reads = [], []
    for tick in range(300):
        if deaths:
            world.agents.remove(army[tick])
        start = time.thread_time()
        world.step(0.05)
        stepped = time.thread_time()
        positions = world.agents.read().positions
        reads.append(time.thread_time() - stepped)
        steps.append(stepped - start)
    step, read = statistics.median(steps), statistics.median(reads)
    print(f"{len(positions):6} agents at the end: a tick takes {step * 1e6:.0f} us, "
          f"and a read {read * 1e6:.0f} us, or {read / step:.1%} of that")


if __name__ == "__main__":
    measure(deaths=False)
    measure(deaths=True)  # Each length of array is a new ctypes type.
