"""Every kind of value goes into the library and comes back as it was."""
import ctypes
import dataclasses
import inspect
import re
import unittest
from pathlib import Path
from typing import Any

import flownav as fn
from flownav import _calls, _codecs, _values, raw

SHAPES = [fn.Rectangle(2, 3), fn.Circle(1.5), fn.Capsule(1, 4), fn.Ellipse(3, 2), fn.PointShape(),
          fn.Polygon([(0, 0), (4, 0), (0, 3)]), fn.Polyline([(0, 0), (2, 1), (3, 5)], closed=True)]
CORNERS = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 0, 2)]
SOLIDS = [fn.BoxCollider((1, 2, 3)), fn.SphereCollider(2), fn.CapsuleCollider(1, 2),
          fn.HullCollider(CORNERS), fn.MeshCollider(CORNERS, [0, 1, 2, 0, 2, 3], hollow=True),
          fn.HeightfieldCollider(2, 3, [0, 1, 2, 3, 4, 5], scale=(2, 1, 4))]


class ValuesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.enterContext(fn.World(64, 32))

    def assert_kept(self, store: Any, value: object) -> None:
        id = store.add(value)
        self.assertEqual(store.get(id), value)
        self.assertEqual((list(store), len(store), id in store), ([id], 1, True))
        store.remove(id)
        self.assertEqual((list(store), len(store), id in store), ([], 0, False))

    def test_obstacles(self) -> None:
        nested = fn.Compound([fn.ShapePart(shape, (1, 2), 0.5) for shape in SHAPES])
        for shape in [*SHAPES, fn.Compound([fn.ShapePart(nested)])]:
            self.assert_kept(self.world.obstacles, fn.Obstacle((9, 9), shape))
        self.assert_kept(self.world.obstacles, fn.Obstacle(
            (1, 2), SHAPES[0], rotation=0.25, offset=(3, 4), terrain_cost=2, blocks_sight=False,
            blocks_bullets=False, groups=(4, 2**32 - 2), user=2**64 - 1, scene="Ærø", name="城",
            class_name="C:\\wall", profiles=[1, 255], properties={"é": "🏰", "z": ""}, active=False))
        self.assert_kept(self.world.obstacles, fn.Obstacle((1, 2), SHAPES[0], breach_cost=0))

    def test_sensors_links_viewers_and_colliders(self) -> None:
        self.assert_kept(self.world.sensors, fn.Sensor((3, 3), SHAPES[5], name="gate", user=7))
        self.assert_kept(self.world.links, fn.Link((1, 1), (9, 9), cost=2, two_way=True,
                                                   max_radius=0.5, profiles=[0, 3]))
        self.assert_kept(self.world.viewers, fn.Viewer((4, 4), 9, team=2, over_walls=True))
        nested = fn.CompoundCollider([fn.ColliderPart(shape, (1, 0, 2)) for shape in SOLIDS[:4]])
        for shape in [*SOLIDS, nested]:
            self.assert_kept(self.world.colliders, fn.Collider((9, 1, 9), shape, tag="rock"))

    def test_agents_and_orders(self) -> None:
        agent = fn.Agent((3, 4), heading=(0, 1), radius=0.25, speed=2, acceleration=8, turn_rate=3,
                         profile=1, team=2, priority=3, user=4, groups=(8, 16), push_groups=(1, 2),
                         mass=5, active=False, sight_range=6)
        id = self.world.agents.add(agent)
        self.assertEqual(self.world.agents.get(id).options, agent)
        self.assertIsNone(self.world.agents.get(id).order)

        rock = self.world.obstacles.add(fn.Obstacle((30, 9), fn.Circle(2)))
        goals = [fn.At((9, 9), start_cost=2), fn.Within((20, 20), SHAPES[5]), fn.RimOf(rock),
                 fn.AwayFrom((0, 0), 50)]
        for how in (fn.OrderOptions(range=0, needs_line=fn.Line.SIGHT, breach=True),
                    fn.OrderOptions(formation=fn.Formation.WEDGE, formation_spacing=2,
                                    formation_facing=(0, 1))):
            self.world.agents.move(id, goals, how)
            self.assertEqual(self.world.agents.get(id).order, fn.Order(goals, 0, how))

    def test_a_generator_can_be_used_twice(self) -> None:
        shape = fn.Polyline((x, x % 2) for x in range(4))
        for _ in range(2):
            self.assertEqual(fn.geometry.bounds(shape), ((0, 0), (3, 1)))

    def test_defaults_are_the_librarys(self) -> None:
        kinds = [getattr(_values, name) for name in _values.__all__]
        growing = [kind for kind in kinds if hasattr(kind._struct, "struct_size")]
        self.assertIn(fn.Agent, growing)
        for kind in growing:
            theirs = _calls.read(kind, _codecs.new(kind._struct))
            for name, parameter in inspect.signature(kind).parameters.items():
                ours = parameter.default
                if ours is not parameter.empty:
                    if isinstance(ours, float):
                        ours = ctypes.c_float(ours).value
                    with self.subTest(f"{kind.__name__}.{name}"):
                        self.assertEqual(getattr(theirs, name), [] if ours == () else ours)
        options = _codecs.new(raw.flownav_world_options)
        self.assertEqual(self.world.fields.stats().budget, options.field_cache_bytes)

    def test_replace_and_subclasses(self) -> None:
        @dataclasses.dataclass(frozen=True)
        class Tower(fn.Circle):
            floors: int = 3

        tower = dataclasses.replace(fn.Obstacle((1, 1), Tower(2)), position=(5, 6))
        found = self.world.obstacles.get(self.world.obstacles.add(tower))
        self.assertEqual((found.position.y, found.shape), (6, fn.Circle(2)))

    def test_every_c_function_has_a_python_call(self) -> None:
        files = [path for path in Path(fn.__file__).parent.glob("*.py") if path.name != "raw.py"]
        used = set(re.findall(r"raw\.(\w+)", "".join(path.read_text("utf-8") for path in files)))
        used |= {f"flownav_{kind}{ending}"
                 for kind in ("obstacle", "sensor", "link", "viewer", "collider")
                 for ending in ("_add", "_get", "_update", "_remove", "s_list")}
        unused = {name for name, value in vars(raw).items() if hasattr(value, "parameters")
                  and name not in used and not name.endswith("_init")}
        self.assertEqual(unused, {"flownav_api_version", "flownav_features", "flownav_result_name"})
