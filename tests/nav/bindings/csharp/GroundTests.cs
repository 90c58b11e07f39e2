// Cells, obstacles, fields and questions.
using System;
using System.Linq;
using static Flownav.Tests.Expect;

namespace Flownav.Tests
{
    public static class GroundTests
    {
        public static void OptionsStartWithTheLibrarysDefaultsTest()
        {
            Agent agent = default;
            Equal((agent.Radius, agent.Speed, agent.Heading), (0.4f, 3f, new Vec2(1, 0)));
            agent.Speed = 0;
            Equal((agent.Radius, agent.Speed, agent.Groups), (0.4f, 0f, CollisionGroups.Default));
            var obstacle = new Obstacle { BlocksSight = false, BreachCost = 0 };
            Equal((obstacle.BlocksSight, obstacle.BlocksBullets, obstacle.BreachCost), (false, true, 0f));
            Equal((new Obstacle().BreachCost, obstacle.Name, obstacle.Profiles.Length), (null, "", 0));
            Equal(Library.Features, Features.Formats | Features.World3d);
        }

        public static void AnObstacleComesBackAsItWentInTest()
        {
            using var world = new World(64, 32);
            ObstacleId id = world.Obstacles.Add(new Obstacle
            {
                Position = (20, 10),
                Shape = Shape.Compound(
                    new ShapePart { Shape = Shape.Polyline(new Vec2[] { (0, 0), (3, 1) }), Rotation = 0.5f },
                    new ShapePart { Shape = Shape.Compound(new ShapePart { Shape = Shape.Ellipse(4, 2) }), Offset = (9, 0) }),
                Name = "Château 城 🏰",
                Profiles = new byte[] { 0, 200 },
                Properties = new[] { new ObstacleProperty { Name = "clé", Value = "C:\\maps" } },
                User = ulong.MaxValue,
                BreachCost = 7,
            });
            Obstacle read = world.Obstacles.Get(id);
            ulong hash = world.Hash();
            world.Obstacles.Get(world.Obstacles.List()[0]);
            world.Obstacles.Update(id, read);
            Equal(world.Hash(), hash);
            Equal((read.Name, read.User, read.BreachCost), ("Château 城 🏰", ulong.MaxValue, 7f));
            Equal((read.Properties[0].Name, read.Properties[0].Value), ("clé", "C:\\maps"));
            Items(read.Shape.Parts[0].Shape.Points, (0, 0), (3, 1));
            Equal(read.Shape.Parts[1].Shape.Parts[0].Shape.Width, 4);
            True(world.Profile(200).IsBlocked((29, 10)) && !world.Profile(1).IsBlocked((29, 10)));
            ObstacleSummary summary = world.Obstacles.InBox(new Box((0, 0), (25, 25))).Single();
            Equal((summary.Id, summary.Solid, summary.Deck), (id, true, false));
        }

        public static void CellsAreEditedAndUndoneTest()
        {
            using var world = new World(4, 2);
            Profile ground = world.Profile(3);
            ground.Write((0, 0, 2, 1), new[] { 2, float.PositiveInfinity });
            using Undo undo = ground.Transact(new[]
            {
                Edit.WriteTiles((0, 1, 2, 1), new[] { 7, 8 }, new[] { new TilePaint(7, Paint.Block) }, Paint.OfCost(5)),
                Edit.FillLine((3, 0), (3, 1), Paint.OfCost(4)),
            });
            var costs = new float[8];
            ground.Read((0, 0, 4, 2), costs);
            Items(costs, 2, float.PositiveInfinity, 1, 4, float.PositiveInfinity, 5, 1, 4);
            undo.Apply();
            Equal((ground.Cost((3, 1)), ground.Revision), (1f, 3ul));
            world.Profile(4).SetView(new ProfileView { Active = true, Base = 3 });
            Equal((world.Profile(4).Cost((0, 0)), world.Profile(4).GetView().Base), (2f, 3));
        }

        public static void AFieldGivesOneAnswerInEveryFormTest()
        {
            using var world = new World(16, 8);
            world.Profile(0).Fill((8, 0, 1, 6), Paint.Block);
            using Field field = world.GetField(new[] { Goal.At((0.5f, 0.5f), startCost: 99), Goal.At((15.5f, 0.5f)) },
                                               new FieldOptions { Metric = Metric.Octile });
            world.Fields.Solve(field);
            var (directions, costs, states, distances) = (new Vec2[128], new float[128], new SampleState[128], new float[128]);
            field.Read((0, 0, 16, 8), directions, costs, states);
            field.ReadDistances(distances);
            Vec2[] centres = Enumerable.Range(0, 128).Select(i => Geometry.CenterOf(world.Grid, (i % 16, i / 16))).ToArray();
            Items(field.Sample(centres), costs.Select((cost, i) => new FlowSample(states[i], directions[i], cost)).ToArray());
            Equal(field.Sample((12.5f, 0.5f)), new FlowSample(SampleState.Moving, (1, 0), 3));
            Equal((distances[12], states[8]), (3 * 408f, SampleState.Blocked));
            Equal((field.GoalReached((2, 2)), field.Trace((2, 2)).Last()), (1, new Vec2(15.5f, 0.5f)));
            Equal(world.Fields.Stats().Fields, 1ul);
        }

        public static void PathsAndListsOutgrowTheirBuffersTest()
        {
            using var world = new World(200, 8);
            for (int x = 2; x < 198; x += 2) world.Profile(0).Fill((x, x % 4, 1, 6), Paint.Block);
            FoundPath path = world.Queries.FindPath((0.5f, 0.5f), (199.5f, 0.5f));
            True(path.Points.Length > 98 && path.Cost > 400);
            Equal((path.Points[^1], path.Links.Length), (new Vec2(199.5f, 0.5f), path.Points.Length));
            LinkId link = world.Links.Add(new Link { From = (0.5f, 3.5f), To = (199.5f, 3.5f), Cost = 1 });
            True(world.Queries.FindPath((0.5f, 0.5f), (199.5f, 0.5f), into: path).Links.ToArray().Contains(link));

            SensorId[] sensors = Enumerable.Range(0, 100).Select(_ => world.Sensors.Add(default)).ToArray();
            foreach (int length in new[] { 0, 1, 100, 500 })
            {
                SensorId[]? buffer = new SensorId[length];
                Items(world.Sensors.List(ref buffer).ToArray(), sensors);
            }
        }

        public static void RaysAndPreviewsTest()
        {
            using var world = new World(32, 8);
            var gate = new Obstacle { Position = (16, 4), Shape = Shape.Rectangle(2, 8), User = 5 };
            var after = new FlowSample[1];
            True(world.Queries.CutsOff(gate, new[] { Goal.At((30, 4)) }, new Vec2[] { (2, 4) }, after));
            Equal(after[0].State, SampleState.Unreachable);
            ObstacleId id = world.Obstacles.Add(gate);
            var rays = new[] { new RayQuery { From = (2, 4), To = (30, 4) }, new RayQuery { From = (2, 4), To = (30, 4), Ignore = id } };
            var clear = new bool[2];
            world.Queries.LinesClear(rays, clear);
            Items(clear, false, true);
            Equal(world.Queries.Raycast(rays[0]), new RayHit(true, 13, (15, 4), (-1, 0), id, 5));
            True(world.Queries.IsLineClear(rays[1]) && !world.Queries.IsReachable((2, 4), (30, 4)));
        }
    }
}
