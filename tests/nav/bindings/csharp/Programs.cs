// What the scripts compare with C++.
using System;
using System.IO;
using System.Linq;

namespace Flownav.Tests
{
    internal static class Programs
    {
        public static void Run(this World world, int ticks)
        {
            for (int i = 0; i < ticks; ++i) world.Step(0.05f);
        }

        public static void Replay(string from, string to, int ticks)
        {
            using World world = World.Load(File.ReadAllBytes(from));
            world.Run(ticks);
            File.WriteAllBytes(to, world.Save());
            Console.WriteLine($"hash {world.Hash():x16}");
        }

        // The scene of ../c/one_scene.
        public static void PlayScene()
        {
            using var world = new World(new WorldOptions { Width = 192, Height = 96, CellSize = 2, Origin = (-8, -4) });
            world.Profile(0).Fill((40, 0, 2, 36), Paint.Block);
            world.Profile(0).Fill((20, 10, 8, 30), Paint.OfCost(2.7f));
            ObstacleId camp = world.Obstacles.Add(
                new Obstacle { Position = (30.1f, 40.3f), Shape = Shape.Capsule(3, 14), Scene = "camp", User = 9, Rotation = 0.7f });
            world.Obstacles.Add(
                new Obstacle { Position = (100, 60), Shape = Shape.Polygon((0, 0), (20, 4), (8, 8), (6, 22)), TerrainCost = 0.6f });
            ObstacleId bridge = world.Obstacles.Add(new Obstacle { Position = (74, 30), Shape = Shape.Rectangle(10, 8), Deck = true });
            world.Sensors.Add(new Sensor { Position = (20, 30), Shape = Shape.Circle(12) });

            AgentId[] ids = world.Agents.AddAll(Enumerable.Range(0, 12)
                .Select(i => new Agent { Position = (3 * (i % 3), 20 + 3 * (i / 3)), Radius = 0.9f, Speed = 11.3f }).ToArray());
            world.Agents.Move(ids, Goal.At((170.2f, 50.9f)));
            world.Run(60);
            Console.WriteLine($"{world.Hash():x16}");
            world.Obstacles.Remove(bridge);
            world.Agents.Move(ids.AsSpan(0, 3), Goal.RimOf(camp), new OrderOptions { Range = 5 });
            world.Run(200);
            Console.WriteLine($"{world.Hash():x16}");
        }
    }
}
