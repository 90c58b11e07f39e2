"""Each part of a world, on scenes whose answers can be worked out by hand."""
import copy
import math
import pickle
import tempfile
import unittest
from pathlib import Path

import flownav as fn
from flownav import geometry

WALL = fn.Paint(blocked=True)


class CallsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.enterContext(fn.World(48, 16))
        self.ground = self.world.profile(0)

    def play(self, ticks: int) -> list[fn.AgentEvent]:
        events = []
        for _ in range(ticks):
            self.world.step(0.05)
            events += self.world.agents.events()
        return events

    def test_cells_go_by_row_and_then_column(self) -> None:
        self.ground.write((1, 2, 3, 2), [[2.0, 3, 4], [5, math.inf, 7]])
        self.assertEqual(self.ground.read((2, 2, 2, 2)).tolist(), [[3, 4], [math.inf, 7]])
        self.assertEqual((self.ground.cost((3, 2)), self.ground.is_blocked((2, 3))), (4, True))
        self.assertEqual(self.ground.read().shape, (16, 48))
        self.assertTrue(self.ground.read_opaque()[3][2])
        self.ground.fill((2, 3, 1, 1), see_through=True)
        self.assertFalse(self.ground.read_opaque()[3][2])
        self.assertEqual(self.ground.chunk_revision((0, 0)), self.ground.revision)
        self.ground.reset()
        self.assertEqual((self.ground.cost((3, 2)), self.ground.cost((-1, 0))), (1, math.inf))

    def test_edits_undo_and_views(self) -> None:
        undo = self.ground.transact([
            fn.FillLine((2, 0), (2, 15), WALL), fn.FloodFill((0, 0), fn.Paint(cost=2)),
            fn.FillRect((3, 0, 1, 1), fn.Paint(cost=3)),
            fn.FillShape((4.5, 0.5), fn.Circle(0.25), fn.Paint(cost=4)),
            fn.WriteTiles((5, 0, 2, 1), [7, 8], {7: fn.Paint(cost=5)}, fn.Paint(cost=6))])
        row = [[2, 2, math.inf, 3, 4, 5, 6, 1]]
        copied, shown = self.world.profile(1), self.world.profile(2)
        copied.apply(fn.CopyProfile(0))
        shown.view = fn.ProfileView(0, without=4)
        self.assertEqual((copied.view, shown.view), (None, (0, 4)))
        self.assertEqual(shown.read((0, 0, 8, 1)), row)
        undo.apply()
        self.assertEqual((copied.read((0, 0, 8, 1)), shown.read((0, 0, 8, 1))), (row, [[1] * 8]))

    def test_fields(self) -> None:
        self.ground.fill((5, 9, 1, 1), blocked=True)
        field = self.world.field([fn.At((0.5, 0.5), start_cost=99), fn.At((40.5, 3.5))])
        self.assertEqual(field.sample((30.5, 3.5)),
                         fn.Sample(fn.SampleState.MOVING, fn.Vec2(1, 0), 10, 0, fn.Vec2()))
        points = [(x + 0.5, y + 0.5) for y in range(16) for x in range(48)]
        samples, grid = field.sample_all(points), field.read()
        self.assertEqual(list(zip(samples.states, samples.directions, samples.costs)),
                         [(each.state, each.direction, each.cost)
                          for each in map(field.sample, points)])
        self.assertEqual([each for row in grid.directions for each in row], samples.directions)
        self.assertEqual((grid.states[9][5], grid.costs[3][30]), (fn.SampleState.BLOCKED, 10))
        self.assertEqual(field.distances()[3][30], 10 * fn.DISTANCE_PER_CELL)
        self.assertEqual(field.trace((30.5, 3.5)), [(30.5, 3.5), (40.5, 3.5)])
        self.assertEqual((field.goal_reached((30, 3)), field.goal_reached((-1, 3))), (1, None))
        self.world.fields.evict_all()
        self.assertFalse(field.prefetch(points, 0))
        field.solve()
        self.assertTrue(field.prefetch(points, 0))
        self.world.fields.set_budget(2**33)
        self.assertEqual(self.world.fields.stats().budget, 2**33)

    def test_queries(self) -> None:
        queries, wall = self.world.queries, fn.Obstacle((20, 8), fn.Rectangle(2, 16), user=5)
        self.assertEqual(queries.find_path((1, 1), (41, 1)).points, [(1, 1), (41, 1)])
        preview = queries.preview(wall, fn.At((40, 8)), [(1, 1), (30, 1)])
        self.assertEqual((preview.cuts_off, preview.after.states),
                         (True, [fn.SampleState.UNREACHABLE, fn.SampleState.MOVING]))
        id = self.world.obstacles.add(wall)
        queries.prepare_routes(radius=1)
        self.assertFalse(queries.find_path((1, 1), (41, 1)))
        self.assertFalse(queries.is_reachable((1, 1), (41, 1)))
        self.assertTrue(queries.is_reachable((1, 1), (41, 1), profile=1))
        self.assertEqual(queries.nearest_reachable((1, 1), (41.5, 1.5)), (18.5, 1.5))
        across, short = fn.Ray((1, 4), (41, 4)), fn.Ray((1, 4), (9, 4))
        self.assertEqual(queries.raycast(across),
                         fn.RayHit(True, 18, fn.Vec2(19, 4), fn.Vec2(-1, 0), id, 5))
        self.assertEqual((queries.raycast(short), queries.is_line_clear(across)), (None, False))
        self.assertEqual(queries.lines_clear([across, short]), [False, True])
        self.assertEqual(self.world.obstacles.live()[0].bounds, ((19, 0), (21, 16)))
        self.assertEqual(self.world.obstacles.in_box([(0, 0), (5, 5)]), [])

    def test_lists_longer_than_the_first_guess(self) -> None:
        with fn.World(600, 4) as maze:
            maze.profile().apply(fn.FillRect((x, x // 2 % 2, 1, 3), WALL) for x in range(2, 598, 2))
            path = maze.queries.find_path((0.5, 0.5), (599.5, 0.5))
            self.assertGreater(len(path.points), 256)
            self.assertEqual((path.points[-1], len(path.links)), ((599.5, 0.5), len(path.points)))
        ids = self.world.agents.add_all(fn.Agent((9, 9)) for _ in range(2000))
        self.assertEqual(self.world.agents.in_circle((9, 9), 1), ids)
        self.assertGreater(len(self.world.save()), 1 << 16)
        self.assertEqual(fn.World.load(self.world.save()).hash(), self.world.hash())

    def test_a_march_over_a_link_and_through_a_sensor(self) -> None:
        self.ground.fill((20, 0, 2, 16), blocked=True)
        link = self.world.links.add(fn.Link((18.5, 8.5), (23.5, 8.5), cost=2))
        sensor = self.world.sensors.add(fn.Sensor((0, 0), fn.PointShape()))
        self.world.sensors.set_cells(sensor, (28, 8, 3, 1), [[True, True, True]])
        self.assertEqual(self.world.sensors.cells_of(sensor), [(28, 8, 3, 1)])
        self.assertEqual(self.world.field(fn.At((29, 8))).sample((18.5, 8.5)).link, link)
        self.assertIn(link, self.world.queries.find_path((15, 8), (29, 8)).links)
        agents = self.world.agents
        id = agents.add(fn.Agent((17.5, 8.5), user=9))
        agents.move(id, fn.At((29.5, 8.5)))
        while not (events := self.play(1)):
            self.assertLess(self.world.tick, 100)
        self.assertEqual(events, [fn.AgentEvent(fn.AgentEventType.LINK_ENTERED, id, 9, 0, link)])
        agents.hold_on_link(id)
        self.assertEqual(self.play(50), [])
        self.assertEqual(agents.get(id).crossing,
                         fn.LinkCrossing(link, fn.Vec2(23.5, 8.5), 1, True))
        agents.hold_on_link(id, False)
        self.assertEqual([event.type.name for event in self.play(100)], ["LINK_LEFT", "ARRIVED"])
        self.assertEqual(self.world.sensors.agents_in(sensor), [id])
        agents.teleport(id, (1, 1))
        self.play(1)
        self.assertEqual(self.world.sensors.events(), [fn.SensorEvent(sensor, id, 0, 9, False)])

    def test_agents(self) -> None:
        agents = self.world.agents
        a, b, c = agents.add_all([fn.Agent((5, 5)), fn.Agent((8, 5), team=1),
                                  fn.Agent((12, 5), team=2, external=True)])
        self.assertEqual(agents.nearest([a, c], 20), [b, b])
        self.assertEqual((agents.nearest(a, 20, teams=[2]), agents.nearest(a, 20, teams=[])),
                         ([c], [0]))
        agents.set_positions([c], [(30, 9)])
        self.assertEqual(agents.in_box(((29, 8), (31, 10))), [c])
        agents.follow(a, b, fn.OrderOptions(range=1))
        self.assertEqual(agents.get(a).order, fn.Order([], b, fn.OrderOptions(range=1)))
        agents.stop(a)
        agents.hold({b})
        agents.face(a, (5, 9))
        agents.set_speed([a], 7)
        agents.set_active(c, False)
        self.play(1)
        self.assertEqual((agents.get(a).options.speed, agents.get(b).holding), (7, True))
        units = agents.read()
        self.assertEqual((units.ids, units.headings[0], units.active),
                         ([a, b, c], (0, 1), [True, True, False]))
        agents.remove(c)
        self.assertEqual((list(agents), a in agents, c in agents), ([a, b], True, False))
        self.assertEqual((len(agents), len(agents.free_spots((20, 8), 0.4, 100))), (2, 100))

    def test_vision(self) -> None:
        vision = self.world.vision
        self.world.viewers.add(fn.Viewer((4.5, 8.5), 2, team=1))
        vision.set_explored(1, (7, 8, 1, 1))
        self.assertEqual(vision.read(1, (6, 8, 3, 1)), [[2, 1, 0]])
        self.assertEqual((vision.at(1, (5, 8)), vision.at(0, (5, 8))), (fn.Visibility.VISIBLE, 0))

    def test_rollback_and_copies(self) -> None:
        self.world.agents.move(self.world.agents.add(fn.Agent((1, 1))), fn.At((40, 9)))
        start, snapshot = self.world.hash(), self.world.snapshot()
        copies = [copy.deepcopy(self.world), pickle.loads(pickle.dumps(self.world))]
        self.play(1)
        for other in copies:
            self.assertEqual(other.hash(), start)
            other.step(0.05)
            self.assertEqual(other.hash(), self.world.hash())
        self.assertGreater(self.world.tick_times().total, 0)
        self.world.restore(snapshot)
        self.assertEqual((self.world.hash(), self.world.tick), (start, 0))

    def test_maps_from_disk_and_from_bytes(self) -> None:
        text = b"1,2,0\n0,0,1\n"
        how = fn.MapOptions(rules=[fn.MapRule("1", blocked=True), fn.MapRule("2", cost=4)],
                            see_through=[fn.MapName("1")], tile_classes=True)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "château 城.csv")
            path.write_bytes(text)
            how.root = Path(folder)
            world = fn.World.load_map(path, how)
        self.assertEqual(world.profile().read(), [[math.inf, 4, 1], [1, 1, math.inf]])
        info, classes = world.map_info(), world.tile_classes()
        self.assertEqual((info.format.name, info.projection, world.warnings()), ("CSV", None, []))
        self.assertEqual({each.value: each.tiles for each in info.values}, {0: 3, 1: 2, 2: 1})
        self.assertEqual(classes.names[classes.cells[0][1]], "2")
        how.root, how.files = None, {"a.csv": text}
        self.assertEqual(fn.World.load_map("a.csv", how).hash(), world.hash())

    def test_scenes(self) -> None:
        self.world.obstacles.add(fn.Obstacle((9, 9), fn.Rectangle(4, 2), name="Wall", scene="a"))
        report = self.world.add_scene(self.world.format_scene().text, "b")
        self.assertEqual((report.warnings, self.world.remove_scene("a")), ([], 1))
        self.assertEqual(list(self.world.obstacles), report.obstacles)
        self.assertEqual(self.world.obstacles.get(report.obstacles[0]).shape, fn.Rectangle(4, 2))

    def test_tile_layers_and_export(self) -> None:
        layer = self.world.tile_layer(
            [fn.TileRule("rock", blocked=True, material="stone"), fn.TileRule("lava", sensor=True)],
            fn.TileLayout(chunk_columns=8, chunk_rows=8), fn.TileLayerOptions(layer=9))
        layer.fill((0, 0, 16, 8), "")
        layer.write((1, 1, 3, 1), ["lava", "rock"], [[1, 1, 0]])
        self.assertEqual((layer.sync().rebuilt, layer.number), ([(0, 0), (1, 0)], 9))
        self.assertEqual(self.world.sensors.cells_of(layer.sensor_of("lava")), [(3, 1, 1, 1)])
        how = fn.ExportOptions(materials=[fn.Material("rock", friction=0)], chunks=[(0, 0)])
        box = layer.export(how)[0].boxes[0]
        self.assertEqual((box.box, box.material, box.physics.friction),
                         (((1, 1), (3, 2)), "stone", 0))
        layer.evict([(1, 0)])
        self.assertEqual((layer.sync().evicted, layer.chunks()), ([(1, 0)], [(0, 0)]))
        layer.close()
        self.assertEqual(self.world.export.cells(), [])
        id = self.world.obstacles.add(fn.Obstacle((9, 9), fn.Circle(2)))
        parts = [fn.ShapePart(fn.Circle(2), (9, 9))]
        self.assertEqual(self.world.export.shape(fn.Circle(2), (9, 9)), parts)
        self.assertEqual([(each.id, each.parts) for each in self.world.export.obstacles()],
                         [(id, parts)])
        self.assertEqual(self.world.export.obstacles(ids=[]), [])

    def test_colliders_and_bodies(self) -> None:
        colliders = self.world.colliders
        colliders.add(fn.Collider((8, 1, 8), fn.BoxCollider((4, 1, 4)), ground=True))
        rock = colliders.add(fn.Collider((30, 1, 8), fn.SphereCollider(2)))
        self.assertEqual(self.world.queries.ground_heights([(8, 8), (20, 8)]), [2, 0])
        self.assertEqual(colliders.collider_of(colliders.obstacles_of(rock)[0]), rock)
        self.assertEqual((colliders.sensors_of(rock), self.world.profile(1).walker), ([], None))
        walker = self.world.profile(1).walker = fn.Walker(step_height=1, max_slope=0.5)
        self.assertEqual(self.world.profile(1).walker, walker)
        on_box, on_barrier = fn.Body((8, 4, 8)), fn.Body((0, 4, 0))
        for _ in range(40):
            colliders.step_bodies([on_box], 0.05)
            fn.step_bodies([on_barrier], 0.05, [fn.Barrier((-1, 0, -1), (1, 1, 1))])
        self.assertAlmostEqual(on_box.position.y, 2.5, 2)
        self.assertAlmostEqual(on_barrier.position.y, 1.5, 2)
        self.assertTrue(on_box.grounded and on_barrier.grounded)

    def test_geometry(self) -> None:
        grid, box = fn.Grid(8, 8, 2, origin=(-4, 0)), ((0, 0), (4, 4))
        self.assertEqual((geometry.cell_at(grid, (0.5, 3)), geometry.center_of(grid, (2, 1))),
                         ((2, 1), (1, 3)))
        self.assertEqual(geometry.cells_covered(grid, fn.Rectangle(4, 2), (2, 1)), [(2, 0, 2, 1)])
        self.assertEqual(geometry.push_circle_out_of_box((4.5, 2), 1, box), (5, 2))
        self.assertTrue(geometry.segment_hits_box((-1, 2), (9, 2), box))
        self.assertAlmostEqual(geometry.rotate((1, 0), math.pi / 2).y, 1)
        self.assertEqual(geometry.yaw(0), fn.Quaternion())
        projection = fn.Projection(64, 32)
        on_screen = geometry.to_screen(projection, [(32, 0)])
        self.assertEqual((on_screen, geometry.to_logical(projection, on_screen)),
                         ([(32, 16)], [(32, 0)]))
