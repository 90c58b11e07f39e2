"""Bulk data, with NumPy and without it."""
import array
import gc
import importlib
import importlib.util
import pickle
import struct
import unittest
from collections.abc import Callable, Sequence
from typing import Any

import flownav as fn

np: Any = importlib.util.find_spec("numpy") and importlib.import_module("numpy")


class ArraysTest(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.enterContext(fn.World(32, 16))
        self.agents = self.world.agents
        self.ids = self.agents.add_all(fn.Agent((2 * i + 1, 5), external=True) for i in range(3))

    def test_an_array_is_a_sequence_and_a_buffer(self) -> None:
        positions = self.agents.read().positions
        self.assertIsInstance(positions, Sequence)
        self.assertEqual((positions[-1].x, positions[::2], positions.index((3, 5))),
                         (5, [(1, 5), (5, 5)], 1))
        self.assertEqual((list(reversed(positions))[0], (3, 5) in positions), ((5, 5), True))
        self.assertEqual(bytes(positions), struct.pack("6f", 1, 5, 3, 5, 5, 5))
        self.assertEqual((positions.data[2], positions.shape), (3, (3, 2)))
        buffer: Any = positions
        self.assertEqual(memoryview(buffer).shape, (3, 2))
        self.assertRaises(IndexError, lambda: positions[3])
        self.assertEqual(pickle.loads(pickle.dumps(self.agents.read())).positions, positions)

    def test_each_array_holds_its_own_member(self) -> None:
        self.agents.move(self.ids[1], fn.At((3, 15)))
        self.agents.update(self.ids[2], fn.Agent((5, 5), user=2**63, active=False))
        self.world.step(0.05)
        units = self.agents.read()
        self.assertEqual(list(zip(units.positions, units.velocities, units.headings, units.states,
                                  units.users, units.active)),
                         [(each.position, each.velocity, each.options.heading, each.state,
                           each.options.user, each.options.active)
                          for each in map(self.agents.get, units.ids)])

    def test_empty_arrays(self) -> None:
        with fn.World(8, 8) as empty:
            units = empty.agents.read()
            self.assertEqual((units.positions.tolist(), units.positions.shape), ([], (0, 2)))
            empty.agents.set_positions(units.ids, units.positions)
            self.assertEqual(empty.field(fn.At((1, 1))).sample_all([]).costs, [])
            self.assertEqual(empty.profile().read((0, 0, 0, 2)).tolist(), [[], []])

    def test_held_arrays_outlive_changes_and_their_world(self) -> None:
        units = self.agents.read()
        held, row = units.positions.data, self.world.profile().read()[3]
        self.agents.set_positions(self.ids[:1], [(9, 9)])
        self.agents.add_all(fn.Agent((1, 1)) for _ in range(1000))
        self.assertEqual(len(self.agents.read().positions), 1003)
        self.world.close()
        del units
        gc.collect()
        self.assertEqual((struct.unpack("6f", held), row), ((1, 5, 3, 5, 5, 5), [1] * 32))

    def test_a_later_read_reuses_only_memory_that_nothing_holds(self) -> None:
        holds: list[Callable[[Any], Any]] = [
            lambda units: units, lambda units: units.positions,
            lambda units: units.positions.data[:2].toreadonly()]
        if np:
            holds.append(lambda units: np.asarray(units.positions)[:1])

        def shown(held: Any) -> str:
            return repr(getattr(held, "positions", held).tolist())

        for x, hold in enumerate(holds):
            held, before = hold(self.agents.read()), shown(hold(self.agents.read()))
            self.agents.teleport(self.ids[0], (x + 10, 1))
            for _ in range(3):
                self.assertEqual(self.agents.read().positions[0], (x + 10, 1))
            self.assertEqual(shown(held), before)

    def test_buffers_of_other_types_go_in(self) -> None:
        points: Any = memoryview(array.array("d", range(7, 13))).cast("B").cast("d", [3, 2])
        self.agents.set_positions(array.array("q", self.ids), points)
        self.assertEqual(self.agents.read().positions, [(7, 8), (9, 10), (11, 12)])

    @unittest.skipUnless(np, "there is no NumPy")
    def test_numpy_shares_the_memory(self) -> None:
        units, field = self.agents.read(), self.world.field(fn.At((1, 1)))
        for given, dtype, shape in [(units.positions, "float32", (3, 2)),
                                    (units.ids, "uint64", (3,)),
                                    (field.read().directions, "float32", (16, 32, 2)),
                                    (self.world.vision.read(0), "uint8", (16, 32)),
                                    (fn.World(1, 1).agents.read().positions, "float32", (0, 2))]:
            taken = np.asarray(given)
            self.assertEqual((taken.dtype, taken.shape, taken.flags.owndata), (dtype, shape, False))
        np.asarray(units.positions)[0] = 9, 8
        self.assertEqual(units.positions[0], (9, 8))

    @unittest.skipUnless(np, "there is no NumPy")
    def test_numpy_goes_in_whatever_its_layout(self) -> None:
        points = np.arange(1, 7).reshape(3, 2)
        for given in (points, points.astype("f4"), points.astype(">f8"), points.astype("f2"),
                      np.asfortranarray(points), np.repeat(points, 2, axis=0)[::2], list(points),
                      points.astype(object)):
            self.agents.set_positions(self.ids, [(0, 0)] * 3)
            self.agents.set_positions(np.array(self.ids), given)
            self.assertEqual(self.agents.read().positions, [(1, 2), (3, 4), (5, 6)])
        id = self.agents.add(fn.Agent(points[1], speed=np.float32(2), team=np.int8(1),
                                      external=np.True_))
        self.agents.hold(np.uint64(id))
        info = self.agents.get(id)
        self.assertEqual((info.position, info.holding), ((3, 4), True))
        self.world.profile().write((0, 0, 2, 3), points)
        self.assertEqual(self.world.profile().read((0, 0, 2, 3)), points.tolist())
        with self.assertRaisesRegex(ValueError, "3 rows and 2 columns"):
            self.world.profile().write((0, 0, 2, 3), points.T)
        self.assertRaises(TypeError, self.agents.hold, np.array(self.ids, dtype=float))
        self.assertRaises(ValueError, self.agents.set_positions, self.ids, points.T)
