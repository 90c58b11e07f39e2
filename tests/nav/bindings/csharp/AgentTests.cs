// Agents, what they cause, and what a tick allocates.
using System;
using System.Collections.Generic;
using System.Linq;
using static Flownav.Tests.Expect;

namespace Flownav.Tests
{
    public static class AgentTests
    {
        internal static AgentId[] Army(World world, int count) => world.Agents.AddAll(Enumerable.Range(0, count)
            .Select(i => new Agent { Position = (2 + i % 40, 2 + i / 40), User = (ulong)i, Team = i % 2 }).ToArray());

        public static void ReadingFollowsTheRosterTest()
        {
            using var world = new World(64, 32);
            AgentArrays units = world.Agents.Read();
            Equal(units.Positions.Length, 0);
            AgentId[] ids = Army(world, 3);
            world.Agents.SetActive(ids[1], false);
            world.Agents.Move(ids[2], Goal.At((60, 2)));
            world.Run(2);
            world.Agents.Read(units);
            Items(units.Ids.ToArray(), ids);
            Items(units.Users.ToArray(), 0ul, 1ul, 2ul);
            Items(units.Active.ToArray(), true, false, true);
            Items(units.States.ToArray(), AgentState.Idle, AgentState.Idle, AgentState.Moving);
            Agent mover = world.Agents.Get(ids[2]);
            Equal((units.Positions[2], units.Headings[2], units.Velocities[2]),
                  (mover.Position, mover.Heading, world.Agents.GetProgress(ids[2]).Velocity));
            True(world.Agents.Read(blend: 0).Positions[2].X < mover.Position.X);
            world.Agents.Remove(ids[0]);
            Equal((world.Agents.Read(units).Count, units.Ids.Length, world.Agents.Count), (2, 2, 2));
        }

        public static void OrdersComeBackTest()
        {
            using var world = new World(64, 32);
            AgentId[] ids = Army(world, 3);
            Equal(world.Agents.GetOrder(ids[0]), null);
            world.Agents.Move(ids, Goal.Within((40, 9), Shape.Polygon((0, 0), (5, 0), (0, 5))),
                              new OrderOptions { Range = 0, Formation = Formation.Wedge });
            world.Agents.Follow(ids[1], ids[0]);
            AgentOrder order = world.Agents.GetOrder(ids[0])!;
            Equal((order.Options.Range, order.Options.Formation, order.Goals[0].Shape.Points[1]), (0f, Formation.Wedge, new Vec2(5, 0)));
            Equal(world.Agents.GetOrder(ids[1])!.Target, ids[0]);
            Equal(world.Agents.Nearest(ids[0], 9), ids[1]);
            Equal(world.Agents.Nearest(ids[0], 9, new NearestOptions { Teams = new[] { 0 } }), ids[2]);
            Equal(world.Agents.Nearest(ids[0], 9, new NearestOptions { Teams = Array.Empty<int>() }), default);
            Items(world.Agents.InCircle((2, 2), 0.1f), ids[0]);
        }

        public static void EventsNameTheirLinksObstaclesAndSensorsTest()
        {
            using var world = new World(40, 4);
            world.Profile(0).Fill((10, 0, 2, 4), Paint.Block);
            LinkId link = world.Links.Add(new Link { From = (8, 2), To = (14, 2), Cost = 1 });
            ObstacleId gate = world.Obstacles.Add(new Obstacle { Position = (25, 2), Shape = Shape.Rectangle(2, 4), BreachCost = 1 });
            SensorId sensor = world.Sensors.Add(new Sensor { Position = (23, 2), Shape = Shape.Circle(4), User = 8 });
            AgentId id = world.Agents.Add(new Agent { Position = (2, 2), User = 7, SightRange = 3, Team = 1 });
            world.Agents.Move(id, Goal.At((38, 2)), new OrderOptions { Breach = true });
            var (events, crossings) = (new List<AgentEvent>(), new List<SensorEvent>());
            for (int tick = 0; tick < 300; ++tick)
            {
                world.Step(0.05f);
                events.AddRange(world.Agents.Events());
                crossings.AddRange(world.Sensors.Events());
            }
            Items(events, new AgentEvent(AgentEventType.LinkEntered, id, 7, default, link),
                  new AgentEvent(AgentEventType.LinkLeft, id, 7, default, link),
                  new AgentEvent(AgentEventType.Unreachable, id, 7, gate, default));
            Items(crossings, new SensorEvent(sensor, id, 8, 7, true));
            Items(world.Vision.At(1, new Vec2[] { (2, 2), (23, 2), (38, 2) }), Visibility.Explored, Visibility.Visible, Visibility.Unseen);
            world.Vision.AddViewer(new Viewer { Position = (38, 2), SightRange = 2, Team = 1 });
            Equal(world.Vision.At(1, (38, 2)), Visibility.Visible);
        }

        public static void SavesAndSnapshotsKeepTheHashTest()
        {
            using var world = new World(64, 32);
            Equal(World.Load(world.Save()).Hash(), world.Hash());
            using Snapshot empty = world.Snapshot();
            ulong before = world.Hash();
            world.Agents.Move(Army(world, 200), Goal.At((60, 20)));
            world.Run(5);
            Equal(World.Load(world.Save()).Hash(), world.Hash());
            empty.Restore();
            Equal((world.Hash(), World.Load(world.Save()).Hash()), (before, before));
        }

        public static void ABusyTickAllocatesNothingTest()
        {
            using var world = new World(64, 32);
            AgentId[] army = Army(world, 200);
            var door = new Obstacle { Position = (50, 9), Shape = Shape.Polygon((0, 0), (3, 0), (0, 3)), Name = "porte" };
            ObstacleId id = world.Obstacles.Add(door);
            world.Sensors.Add(new Sensor { Position = (20, 8), Shape = Shape.Circle(4) });
            using Field field = world.GetField(Goal.At((60, 30)));
            var (units, path, samples, targets) = (new AgentArrays(), new FoundPath(), new FlowSample[200], new AgentId[200]);
            var (events, crossings, near) = (new AgentEvent[400], new SensorEvent[400], new AgentId[200]);
            var (bodies, fog) = (new KinematicBody[3], new Visibility[64 * 32]);
            long allocated = 0;
            int happened = 0;
            for (int tick = 0; tick < 200; ++tick)
            {
                // The first tick sizes the arrays, and loads the types.
                if (tick == 1) allocated = GC.GetAllocatedBytesForCurrentThread();
                world.Agents.Move(army, Goal.At((20, 14)), new OrderOptions { MatchSpeed = true });
                world.Agents.Update(army[0], world.Agents.Get(army[0]));
                door.Rotation += 0.1f;
                world.Obstacles.Update(id, door);
                world.Step(0.05f);
                happened += world.Agents.Events(ref events).Length;
                world.Sensors.Events(ref crossings);
                field.Sample(world.Agents.Read(units).Positions, samples);
                world.Agents.Nearest(army, 5, targets);
                world.Agents.InCircle((20, 14), 5, ref near);
                world.Queries.FindPath((1, 1), (60, 30), into: path);
                world.Queries.Raycast(new RayQuery { From = (1, 9), To = (60, 9) });
                world.Colliders.StepBodies(bodies, 0.05f);
                world.Vision.Read(0, (0, 0, 64, 32), fog);
                world.Profile(0).Fill((60, 0, 1, 1), Paint.OfCost(1 + tick));
                world.Hash();
            }
            Equal(GC.GetAllocatedBytesForCurrentThread() - allocated, 0);
            True(happened > 0);
        }
    }
}
