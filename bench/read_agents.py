"""Times reading 10,000 marching agents from Python, against the tick that moves them.

It needs the flownav package. Usage: python3 bench/read_agents.py
"""
import statistics
import time
from collections.abc import Callable

from flownav import Agent, AgentArrays, At, World


def main() -> None:
    world, kept = World(512, 512), AgentArrays()
    army = world.agents.add_all(Agent((10 + i % 100, 200 + i // 100)) for i in range(10_000))
    world.agents.move(army, At((500, 256)))
    # Each read follows a step of its own, so that neither warms the caches for the other.
    reads: dict[str, Callable[[], object]] = {"read()": world.agents.read,
                                              "read(into=)": lambda: world.agents.read(into=kept)}
    times: dict[str, list[float]] = {name: [] for name in ("step", *reads)}
    step: tuple[str, Callable[[], object]] = "step", lambda: world.step(0.05)
    for _ in range(200):
        for read in reads.items():
            for name, work in (step, read):
                start = time.thread_time()
                work()
                times[name].append(time.thread_time() - start)
    tick = statistics.median(times["step"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"{name:12} {median * 1e6:6.0f} us  {median / tick:6.1%} of a tick")


if __name__ == "__main__":
    main()
