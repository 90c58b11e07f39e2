"""Wrong types, bad numbers, stale ids and closed worlds raise, and change nothing."""
import dataclasses
import gc
import inspect
import math
import unittest
from collections.abc import Callable, Iterator
from typing import Any

import flownav as fn
from flownav import raw

WRONG: list[Any] = [None, "1", b"12", 1.5, math.nan, -1, 2**32, 2**64, 10**400, object(), [], {},
                    [None], [[]], (1, 2), (1, 2, 3), ("1", "2"), [(1, 2), (3,)],
                    (0, 0, 2**31 - 1, 9)]
SOUND: dict[str, Any] = {
    "point": (3, 3), "position": (3, 3), "from_": (3, 3), "to": (9, 9), "center": (3, 3),
    "toward": (3, 3), "cell": (3, 3), "points": [(3, 3)], "positions": [(3, 3)], "chunks": [(0, 0)],
    "rect": (0, 0, 1, 1), "box": ((0, 0), (9, 9)), "costs": [1], "tiles": [0], "classes": ["a"],
    "class_name": "a", "scene": "a", "text": "{}", "goal": fn.At((9, 9)), "shape": fn.Circle(1),
    "agent": fn.Agent((3, 3)), "agents": [], "edits": [], "rules": [], "fields": [], "bodies": [],
    "ray": fn.Ray((1, 1), (9, 9)), "rays": [], "obstacle": fn.Obstacle((5, 5), fn.Circle(1))}


def calls_of(world: fn.World) -> Iterator[tuple[Callable[..., Any], dict[str, Any]]]:
    """Every method of a world and its parts, with sound arguments by name."""
    agent = world.agents.add(fn.Agent((3, 3), external=True))
    sound = {**SOUND, "id": agent, "ids": [agent], "snapshot": world.snapshot()}
    parts = [part for name, part in vars(world).items() if not name.startswith("_")]
    for part in (world, *parts, world.profile(), world.field(fn.At((9, 9))), world.tile_layer([])):
        for name, _ in inspect.getmembers(type(part), inspect.isfunction):
            if not name.startswith("_") and name not in ("close", "profile"):
                method = getattr(part, name)
                yield method, {each.name: sound.get(each.name, 1) if each.default is each.empty
                               else each.default
                               for each in inspect.signature(method).parameters.values()}


def invoke(method: Callable[..., Any], arguments: dict[str, Any]) -> None:
    bound = inspect.signature(method).bind_partial()
    bound.arguments.update(arguments)
    method(*bound.args, **bound.kwargs)


class MisuseTest(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.enterContext(fn.World(16, 16))

    def test_any_argument_of_any_call_may_be_anything(self) -> None:
        refused = 0
        for method, sound in calls_of(self.world):
            for name in sound:
                for wrong in WRONG:
                    before = self.world.hash()
                    with self.subTest(call=method.__qualname__, name=name, wrong=wrong):
                        try:
                            invoke(method, {**sound, name: wrong})
                        except (TypeError, fn.Error):
                            refused += 1
                            self.assertEqual(self.world.hash(), before)
                        else:
                            self.assertIsNot(type(wrong), object)
        self.assertGreater(refused, 2000)

    def test_no_member_takes_an_object(self) -> None:
        world = self.world
        cases: list[tuple[Any, Any]] = [
            (world.agents.add, SOUND["agent"]), (world.obstacles.add, SOUND["obstacle"]),
            (world.links.add, fn.Link((1, 1), (2, 2))), (world.queries.raycast, SOUND["ray"]),
            (world.export.cells, fn.ExportOptions()), (world.field, fn.At((1, 1))),
            (world.profile().apply, fn.WriteTiles((0, 0, 1, 1), [1], {})),
            (world.colliders.add, fn.Collider((1, 1, 1), fn.SphereCollider(1)))]
        for call, value in cases:
            for field in dataclasses.fields(value):
                with self.subTest(field.name), self.assertRaises(TypeError):
                    call(dataclasses.replace(value, **{field.name: object()}))

    def test_messages_name_the_cause(self) -> None:
        world: Any = self.world
        id = world.agents.add(fn.Agent((1, 1)))
        cases: list[tuple[Callable[[], object], type[Exception], str]] = [
            (lambda: world.step("1"), TypeError, "dt must be a number, not str"),
            (lambda: world.step(math.nan), fn.InvalidArgumentError, "nan"),
            (lambda: world.agents.move(id, (3, 3)), TypeError, "must be a Goal, not int"),
            (lambda: world.field(fn.Goal()), TypeError, "one of At, Within, RimOf, AwayFrom"),
            (lambda: fn.Agent((1, 2, 3)), TypeError, r"position must be \(x, y\)"),
            (lambda: world.agents.add(fn.Agent((1, 1), team=2**32)), ValueError, "team is 42949"),
            (lambda: world.agents.add(fn.Agent((1, 1), turn_rate=0)), ValueError, "or None"),
            (lambda: world.agents.add(fn.Agent((99, 1))), fn.OutOfRangeError, "99"),
            (lambda: world.agents.remove(id + 2**64), ValueError, "at most"),
            (lambda: world.agents.remove(id + 1), fn.NotFoundError, str(id + 1)),
            (lambda: world.agents.set_positions([id], []), ValueError, "1 ids, but 0 positions"),
            (lambda: world.profile().fill(None, cost=0), ValueError, "above 0"),
            (lambda: world.profile(256), ValueError, "at most 255"),
            (lambda: world.remove_scene("a\0b"), ValueError, "null character"),
            (lambda: world.restore(fn.World(16, 16).snapshot()), ValueError, "another world's"),
            (lambda: fn.World.load(world.save()[:-1]), fn.DataLossError, "save"),
            (lambda: fn.World.load_map("nö such.tmx"), fn.NotFoundError, "nö such.tmx")]
        for call, error, message in cases:
            with self.subTest(message), self.assertRaisesRegex(error, message):
                call()

    def test_every_call_on_a_closed_world_raises(self) -> None:
        calls = list(calls_of(self.world))
        self.world.close()
        self.world.close()
        for method, sound in calls:
            # No one value suits the `add` of every store, or both uses of `obstacle`.
            kind = getattr(getattr(method, "__self__"), "_kind", None)
            if "value" in sound or method.__name__ == "collider_of":
                self.assertIsNotNone(kind)
                continue
            with self.subTest(method.__qualname__):
                with self.assertRaisesRegex(fn.InvalidHandleError, "the world is closed"):
                    invoke(method, sound)

    def test_a_closed_field_leaves_its_world_open(self) -> None:
        with self.world.field(fn.At((1, 1))) as field:
            pass
        self.assertRaisesRegex(ValueError, "the field is closed", field.sample, (1, 1))
        self.assertEqual((field.closed, self.world.closed, self.world.tick), (True, False, 0))

    def test_a_world_lasts_as_long_as_any_of_its_parts(self) -> None:
        gc.disable()
        self.addCleanup(gc.enable)
        world = fn.World(16, 16)
        handle, field = world.handle, world.field(fn.At((1.5, 1.5)))
        del world
        self.assertEqual(field.sample((4.5, 1.5)).cost, 3)
        del field
        self.assertEqual(raw.flownav_world_step(handle, 0), raw.FLOWNAV_INVALID_HANDLE)

    def test_collecting_a_tile_layer_changes_no_hash(self) -> None:
        layer = self.world.tile_layer([fn.TileRule("lava", sensor=True)])
        layer.sync()
        before = self.world.hash()
        del layer
        gc.collect()
        self.assertEqual(self.world.hash(), before)
