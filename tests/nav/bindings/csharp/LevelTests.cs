// What brings a game's level in: maps, tiles and colliders.
using System;
using System.IO;
using System.Linq;
using System.Text;
using static Flownav.Tests.Expect;

namespace Flownav.Tests
{
    public static class LevelTests
    {
        public static void AMapIsTheSameFromDiskAndFromBytesTest()
        {
            var options = new MapOptions
            {
                Rules = new[] { new MapRule { Name = "1", Blocked = true }, new MapRule { Name = "2", Cost = 3, Profile = 4 } },
                TileClasses = true,
            };
            DirectoryInfo folder = Directory.CreateTempSubdirectory();
            string path = Path.Combine(folder.FullName, "forêt 森.csv");
            File.WriteAllText(path, "0,1,1\r\n2,0,0\r\n", Encoding.UTF8);
            using World fromDisk = World.LoadMap(path, options);
            options.Files = new[] { new MapFile { Name = "maps\\a.csv", Bytes = File.ReadAllBytes(path) } };
            folder.Delete(recursive: true);
            using World world = World.LoadMap("maps/a.csv", options);

            Equal(world.Hash(), fromDisk.Hash());
            Equal((world.Profile(0).IsBlocked((1, 0)), world.Profile(4).Cost((0, 1))), (true, 3f));
            MapInfo info = world.GetMapInfo();
            Equal((info.Format, info.Tiles, info.Projection), (MapFormat.Csv, new CellRect(0, 0, 3, 2), null));
            Items(info.Matches.Select(match => (match.Profile, match.Convention, match.Cost, match.Tiles)),
                  (0, false, null, 2), (0, true, null, 1), (4, false, 3, 1), (4, true, null, 2));
            Equal(info.Matches[2].Name, "2");
            TileClasses classes = world.GetTileClasses();
            Equal(classes.Names[classes.Cells[3]], "2");
            Refused(ResultCode.NotFound, "forêt 森.csv", () => World.LoadMap(path));
            True(world.Warnings().Single().Contains("a.csv: the ids 2 block too"));
        }

        public static void ScenesGoOutAndComeBackTest()
        {
            using var world = new World(32, 32);
            world.Obstacles.Add(new Obstacle { Position = (9, 9), Shape = Shape.Rectangle(4, 2), Name = "Mur" });
            ObstacleId twin = world.AddScene(world.FormatScene().Text, "town").Obstacles.Single();
            Equal((world.Obstacles.Get(twin).Name, world.RemoveScene("town")), ("Mur", 1));
        }

        public static void TilesStreamAndExportTest()
        {
            using var world = new World(16, 8);
            TileLayer layer = world.AddTileLayer(
                new[] { new TileRule { Name = "roché", Blocked = true, Material = "stone" }, new TileRule { Otherwise = true, Cost = 2 } },
                new TileLayout { ChunkColumns = 8 }, new TileLayerOptions { Evicted = EvictedChunks.Open });
            layer.Write((1, 1, 3, 1), new[] { "roché", "mud" }, new[] { 0, 0, 1 });
            layer.Fill((9, 0, 1, 1), "roché");
            Items(layer.Sync().Rebuilt, (0, 0), (1, 0));
            Equal((world.Profile(0).IsBlocked((2, 1)), world.Profile(0).Cost((3, 1))), (true, 2f));
            layer.Evict((1, 0));
            Items(layer.Sync().Evicted, (1, 0));

            var slippery = new ExportOptions { Materials = new[] { new MaterialOverride { ClassName = "roché", Friction = 0 } } };
            ExportedBox box = layer.Export(slippery).Single().Boxes.Single();
            Equal((box.Cells, box.Material, box.Physics.Friction, box.Physics.Density), (new CellRect(1, 1, 2, 1), "stone", 0f, 1f));
            Items(world.Export.Cells(options: new ExportOptions { Form = ExportForm.Outlines })[0].Outlines[0].Points,
                  (1, 1), (3, 1), (3, 2), (1, 2));
            Equal(world.Export.Shape(Shape.Ellipse(6, 2), (4, 4)).Single().Shape.Type, ShapeType.Capsule);
            layer.Dispose();
            True(!world.Profile(0).IsBlocked((2, 1)));
        }

        public static void CollidersBlockCellsAndBodiesTest()
        {
            using var world = new World(32, 32);
            ColliderId crate = world.Colliders.Add(new Collider3d
            {
                Position = (16, 1, 16),
                Shape = ColliderShape.Compound(new ColliderPart { Shape = ColliderShape.Box((1, 1, 4)) }),
                Tag = "crate",
            });
            world.Colliders.Add(new Collider3d
            {
                Position = (4, 0, 4),
                Shape = ColliderShape.Heightfield(2, 2, new float[] { 1, 1, 1, 1 }, (2, 3, 2)),
                Ground = true,
            });
            True(world.Profile(0).IsBlocked((16, 13)));
            Equal(world.Queries.GroundHeight((4, 4)), 3);
            Equal(world.Colliders.Get(crate).Shape.Parts[0].Shape.HalfExtents, new Vec3(1, 1, 4));
            Equal(world.Colliders.ColliderOf(world.Colliders.ObstaclesOf(crate).Single()), crate);
            Equal(world.Profile(1).Walker, null);
            world.Profile(1).Walker = new Walker { StepHeight = 1 };
            Equal((world.Profile(1).Walker?.StepHeight, world.Profile(1).Walker?.HeadHeight), (1f, 2f));

            var bodies = new[] { new KinematicBody { Position = (10, 1, 16), Velocity = (20, 0, 0) } };
            KinematicBody[] among = bodies.ToArray();
            world.Colliders.StepBodies(bodies, 1, new BodyOptions { Floor = 0 });
            Colliders.StepBodiesAmong(new[] { new BodyBarrier { Low = (15, 0, 12), High = (17, 2, 20) } }, among, 1, new BodyOptions { Floor = 0 });
            True(Math.Abs(bodies[0].Position.X - 14.5) < 0.01 && bodies[0].Grounded);
            Equal(among[0].Position, bodies[0].Position);
        }
    }
}
