// Short ways to write the values whose members are generated.
using System.Numerics;

namespace Flownav;

public partial record struct Vec2
{
    public static implicit operator Vec2((float X, float Y) point) => new(point.X, point.Y);
    public static implicit operator Vec2(Vector2 point) => new(point.X, point.Y);
    public static implicit operator Vector2(Vec2 point) => new(point.X, point.Y);
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);
    public static Vec2 operator *(Vec2 a, float scale) => new(a.X * scale, a.Y * scale);

    public readonly void Deconstruct(out float x, out float y) => (x, y) = (X, Y);
}

public partial record struct Vec3
{
    public static implicit operator Vec3((float X, float Y, float Z) point) => new(point.X, point.Y, point.Z);
    public static implicit operator Vec3(Vector3 point) => new(point.X, point.Y, point.Z);
    public static implicit operator Vector3(Vec3 point) => new(point.X, point.Y, point.Z);
}

public partial record struct Quat
{
    public static implicit operator Quat(Quaternion turn) => new(turn.X, turn.Y, turn.Z, turn.W);
    public static implicit operator Quaternion(Quat turn) => new(turn.X, turn.Y, turn.Z, turn.W);
}

public partial record struct Cell
{
    public static implicit operator Cell((int X, int Y) cell) => new(cell.X, cell.Y);
}

public partial record struct CellRect
{
    public static implicit operator CellRect((int X, int Y, int Columns, int Rows) rect) =>
        new(rect.X, rect.Y, rect.Columns, rect.Rows);
}

public partial record struct CollisionGroups
{
    /// <summary>What things have unless they are given others. <c>default</c> interacts with nothing.</summary>
    public static CollisionGroups Default => new(CollisionGroup.Default, CollisionGroup.All);
}

public partial record struct Paint
{
    public static Paint Block => new(Blocking.Block, 0);
    public static Paint Unblock => new(Blocking.Unblock, 0);

    /// <summary>1 is normal, and 3 is three times as slow. A blocked cell stays blocked.</summary>
    public static Paint OfCost(float cost) => cost != 0
        ? new(Blocking.Keep, cost)
        : throw new FlownavException(ResultCode.InvalidArgument, "cost is 0, but must be above 0", null);
}

public partial struct Shape
{
    /// <summary>A marker, which covers nothing.</summary>
    public static Shape Point => new() { Type = ShapeType.Point };

    public static Shape Rectangle(float width, float height) =>
        new() { Type = ShapeType.Rectangle, Width = width, Height = height };

    public static Shape Circle(float radius) => new() { Type = ShapeType.Circle, Radius = radius };

    /// <summary>It lies along x, and its length is between the centres of its ends.</summary>
    public static Shape Capsule(float radius, float length) =>
        new() { Type = ShapeType.Capsule, Radius = radius, Length = length };

    public static Shape Ellipse(float width, float height) =>
        new() { Type = ShapeType.Ellipse, Width = width, Height = height };

    public static Shape Polygon(params Vec2[] points) => new() { Type = ShapeType.Polygon, Points = points };

    public static Shape Polyline(Vec2[] points, bool closed = false) =>
        new() { Type = ShapeType.Polyline, Points = points, Closed = closed };

    public static Shape Compound(params ShapePart[] parts) => new() { Type = ShapeType.Compound, Parts = parts };
}

public partial struct Goal
{
    public static Goal At(Vec2 position, float startCost = 0) =>
        new() { Type = GoalType.At, Position = position, StartCost = startCost };

    /// <summary>Any cell that the shape covers.</summary>
    public static Goal Within(Vec2 position, in Shape shape, float startCost = 0) =>
        new() { Type = GoalType.Within, Position = position, Shape = shape, StartCost = startCost };

    /// <summary>Any open cell that touches the obstacle.</summary>
    public static Goal RimOf(ObstacleId obstacle, float startCost = 0) =>
        new() { Type = GoalType.RimOf, Obstacle = obstacle, StartCost = startCost };

    /// <summary>Any cell that is at least that far away, as the crow flies.</summary>
    public static Goal AwayFrom(Vec2 position, float distance, float startCost = 0) =>
        new() { Type = GoalType.AwayFrom, Position = position, Distance = distance, StartCost = startCost };
}

public partial struct Edit
{
    public static Edit FillRect(CellRect rect, Paint paint) => new() { Type = EditType.Rect, Rect = rect, Paint = paint };

    public static Edit FillLine(Cell from, Cell to, Paint paint) =>
        new() { Type = EditType.Line, From = from, To = to, Paint = paint };

    public static Edit FillShape(Vec2 position, in Shape shape, Paint paint, float rotation = 0) =>
        new() { Type = EditType.Shape, Position = position, Shape = shape, Paint = paint, Rotation = rotation };

    public static Edit FloodFill(Cell start, Paint paint) => new() { Type = EditType.Flood, From = start, Paint = paint };

    /// <summary>One id for each cell, row by row. Those that are not in the table get <c>otherwise</c>.</summary>
    public static Edit WriteTiles(CellRect rect, int[] ids, TilePaint[] table, Paint otherwise = default) =>
        new() { Type = EditType.Tiles, Rect = rect, Ids = ids, Table = table, Paint = otherwise };

    public static Edit CopyProfile(int source, bool footprints = true) =>
        new() { Type = EditType.Copy, Source = source, Footprints = footprints };
}

public partial struct ColliderShape
{
    public static ColliderShape Box(Vec3 halfExtents) => new() { Type = ColliderType.Box, HalfExtents = halfExtents };

    public static ColliderShape Sphere(float radius) => new() { Type = ColliderType.Sphere, Radius = radius };

    /// <summary>It stands along y, and its half height is from its centre to that of an end.</summary>
    public static ColliderShape Capsule(float radius, float halfHeight) =>
        new() { Type = ColliderType.Capsule, Radius = radius, HalfHeight = halfHeight };

    public static ColliderShape Hull(params Vec3[] points) => new() { Type = ColliderType.Hull, Points = points };

    public static ColliderShape Mesh(Vec3[] points, int[] indices, bool hollow = false) =>
        new() { Type = ColliderType.Mesh, Points = points, Indices = indices, Hollow = hollow };

    /// <summary>The scale's x and z are the gaps between heights, and its y multiplies them.</summary>
    public static ColliderShape Heightfield(int rows, int columns, float[] heights, Vec3 scale = default) =>
        new() { Type = ColliderType.Heightfield, Rows = rows, Columns = columns, Heights = heights, Scale = scale };

    public static ColliderShape Compound(params ColliderPart[] parts) => new() { Type = ColliderType.Compound, Parts = parts };
}
