"""Threads that share a world, and threads that run beside one."""
import sys
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import flownav as fn


def marching_world() -> fn.World:
    world = fn.World(256, 256)
    army = world.agents.add_all(fn.Agent((1 + i % 20, 1 + i // 20)) for i in range(400))
    world.agents.move(army, fn.At((250, 250)))
    return world


class ThreadsTest(unittest.TestCase):
    def set_switch_interval(self, seconds: float) -> None:
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(seconds)

    def assert_releases_the_gil(self, work: Callable[[], object]) -> None:
        """No thread is made to yield, so the other can only run while `work` lets go of the GIL."""
        self.set_switch_interval(1000)
        go, ran = threading.Event(), threading.Event()

        def run() -> None:
            go.wait()
            ran.set()

        other = threading.Thread(target=run)
        other.start()
        go.set()
        for _ in range(100_000):
            if not ran.is_set():
                work()
        released = ran.is_set()
        other.join()
        self.assertTrue(released)

    def test_stepping_and_solving_release_the_gil(self) -> None:
        with marching_world() as world:
            self.assert_releases_the_gil(lambda: world.step(0.05))
            self.assert_releases_the_gil(world.field(fn.At((1, 1))).solve)

    def test_threads_take_turns_on_one_world(self) -> None:
        self.set_switch_interval(1e-6)
        world, alone = marching_world(), marching_world()
        walls = [fn.Obstacle((90, 9 * i), fn.Polyline([(x, i) for x in range(10 + 30 * i)]),
                             name=str(i) * 99) for i in range(4)]
        ids = [world.obstacles.add(wall) for wall in walls]

        def play(i: int) -> None:
            for _ in range(25):
                world.step(0.05)
                # The library lends the memory of this answer only until the next such call.
                self.assertEqual(world.obstacles.get(ids[i]), walls[i])
                self.assertEqual(len(world.agents.read().ids), 400)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(play, range(4)))
        for wall in walls:
            alone.obstacles.add(wall)
        for _ in range(100):
            alone.step(0.05)
        self.assertEqual(world.hash(), alone.hash())

    def test_closing_a_world_that_other_threads_use(self) -> None:
        self.set_switch_interval(1e-6)
        world, started = marching_world(), threading.Barrier(4)
        wall = fn.Obstacle((90, 90), fn.Polyline([(x, 0) for x in range(99)]))
        id = world.obstacles.add(wall)

        def use(work: Callable[[], object]) -> None:
            work()
            started.wait(60)
            with self.assertRaisesRegex(fn.InvalidHandleError, "the world is closed"):
                while True:
                    work()

        with ThreadPoolExecutor(3) as pool:
            results = pool.map(use, [lambda: world.step(0.05),
                                     lambda: world.field(fn.At((9, 9))).sample((1, 1)),
                                     lambda: self.assertEqual(world.obstacles.get(id), wall)])
            started.wait(60)
            world.step(0.05)
            world.close()
            list(results)
