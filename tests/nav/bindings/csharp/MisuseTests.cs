// Whatever a game does wrong gives an exception, and never a crash.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Flownav.Raw;
using static Flownav.Tests.Expect;

namespace Flownav.Tests
{
    public static class MisuseTests
    {
        public static void BadValuesAreRefusedAndChangeNothingTest()
        {
            using var world = new World(16, 16);
            AgentId gone = world.Agents.Add(default);
            world.Agents.Remove(gone);
            using Field field = world.GetField(Goal.At((1, 1)));
            ulong hash = world.Hash();
            const ResultCode invalid = ResultCode.InvalidArgument;
            Refused(ResultCode.NotFound, "stale", () => world.Agents.Stop(gone));
            Refused(invalid, "position", () => world.Agents.Add(new Agent { Position = (float.NaN, 0) }));
            Refused(invalid, "team", () => world.Agents.Add(new Agent { Team = -1 }));
            Refused(invalid, "width", () => new World(0, 4));
            Refused(invalid, "cost", () => Paint.OfCost(0));
            Refused(invalid, "formation", () => world.Agents.Move(Array.Empty<AgentId>(), Goal.At((1, 1)), new OrderOptions { Formation = (Formation)9 }));
            Refused(invalid, "null", () => world.RemoveScene(null!));
            Refused(invalid, "null", () => world.Obstacles.Add(new Obstacle { Properties = new ObstacleProperty[1] }));
            Refused(invalid, "3", () => world.Profile(0).Read((0, 0, 4, 4), new float[3]));
            Refused(invalid, "3", () => field.Read((0, 0, 4, 4), new Vec2[3]));
            Refused(ResultCode.OutOfRange, "", () => world.Profile(0).Fill((0, 0, int.MaxValue, int.MaxValue), Paint.Block));
            Refused(ResultCode.DataLoss, "", () => World.Load(world.Save().AsSpan(0, 40)));
            Refused(ResultCode.InvalidHandle, "another world", () => new World(4, 4).Fields.Solve(field));
            Throws<FlownavException>(() => world.Agents.FreeSpots((1, 1), -1));
            Throws<ArgumentException>(() => field.Sample(new Vec2[9], new FlowSample[2]));
            Throws<ArgumentException>(() => field.Read((0, 0, 2, 2), new Vec2[4], new float[1]));
            Throws<ArgumentException>(() => world.Obstacles.Add(new Obstacle { Name = "a\0b" }));
            Throws<ArgumentException>(() => world.Obstacles.Add(new Obstacle { Name = "\ud800" }));
            Throws<ArgumentException>(() => world.Profile(256));
            Equal(world.Hash(), hash);
        }

        public static void ShapesThatHoldThemselvesOrExplodeAreRefusedTest()
        {
            var parts = new ShapePart[1];
            parts[0].Shape = Shape.Compound(parts);
            Refused(ResultCode.InvalidArgument, "holds itself", () => Geometry.Bounds(parts[0].Shape));
            Shape doubled = Shape.Circle(1);
            for (int i = 0; i < 60; ++i) doubled = Shape.Compound(new ShapePart { Shape = doubled }, new ShapePart { Shape = doubled });
            Refused(ResultCode.InvalidArgument, "too many parts", () => Geometry.Bounds(doubled));
            Equal(Geometry.Bounds(Shape.Compound(new ShapePart { Shape = Shape.Circle(1) })), new Box((-1, -1), (1, 1)));
        }

        public static void WhatIsDisposedThrowsTest()
        {
            var world = new World(16, 16);
            world.Agents.Add(new Agent { Position = (3, 4) });
            ReadOnlySpan<Vec2> positions = world.Agents.Read().Positions;
            var (field, snapshot, profile) = (world.GetField(Goal.At((1, 1))), world.Snapshot(), world.Profile(0));
            field.Dispose();
            field.Dispose();
            Throws<ObjectDisposedException>(() => field.Sample((1, 1)));
            Throws<ObjectDisposedException>(() => world.Fields.Solve(field));
            world.Dispose();
            world.Dispose();
            foreach (Action use in new Action[] { () => world.Step(0), () => world.Agents.Read(), snapshot.Restore, profile.Reset })
                Throws<ObjectDisposedException>(use);
            snapshot.Dispose();
            Equal(positions[0], new Vec2(3, 4));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static (flownav_world, flownav_snapshot, Field) Abandon(World kept)
        {
            kept.AddTileLayer(Array.Empty<TileRule>()).Sync();
            World? cyclic = null;
            cyclic = new World(new WorldOptions { Width = 4, Height = 4, ParallelFor = (_, _) => GC.KeepAlive(cyclic) });
            return (cyclic.Handle, kept.Snapshot().Handle, new World(8, 8).GetField(Goal.At((1, 1))));
        }

        public static void TheCollectorFreesAllButTileLayersAndWorldsInUseTest()
        {
            using var kept = new World(8, 8);
            var (world, snapshot, field) = Abandon(kept);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Equal(Native.flownav_world_step(world, 0), ResultCode.InvalidHandle);
            Equal(Native.flownav_snapshot_restore(snapshot), ResultCode.InvalidHandle);
            Equal(field.Sample((5, 5)).State, SampleState.Moving);
            True(kept.Profile(0).IsBlocked((1, 1)));
        }

        public static void ThreadsShareAWorldUntilOneDisposesOfItTest()
        {
            var world = new World(64, 64);
            string[] names = Enumerable.Range(0, 4).Select(i => new string((char)('a' + i), 100 + 900 * i)).ToArray();
            ObstacleId[] ids = names.Select(name => world.Obstacles.Add(new Obstacle { Name = name })).ToArray();
            Task.WaitAll(Enumerable.Range(0, 4).Select(i => Task.Factory.StartNew(() => Throws<ObjectDisposedException>(() =>
            {
                for (int round = 0; ; ++round)
                {
                    Equal(world.Obstacles.Get(ids[i]).Name, names[i]);
                    if (round == 3000) world.Dispose();
                }
            }), TaskCreationOptions.LongRunning)).ToArray());
        }

        private static ulong March(ParallelFor? parallelFor)
        {
            using var world = new World(new WorldOptions { Width = 128, Height = 128, ParallelFor = parallelFor });
            world.Agents.Move(AgentTests.Army(world, 3000), Goal.At((120, 120)));
            world.Run(5);
            return world.Hash();
        }

        public static void JobsMayRunAnywhereButOnlyOnceAndInTimeTest()
        {
            Action<int>? late = null;
            Equal(March((count, job) => Parallel.For(0, count, late = job)), March(null));
            Throws<InvalidOperationException>(() => late!(0));
            Refused(ResultCode.Internal, "ran 0 of", () => March((_, _) => { }));
            FlownavException thrown = Throws<FlownavException>(() => March((count, job) => job(count)));
            True(thrown.InnerException is InvalidOperationException);
        }
    }
}
