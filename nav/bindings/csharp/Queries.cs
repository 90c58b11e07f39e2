using System;
using Flownav.Raw;

namespace Flownav;

/// <summary>A taut polyline. Reuse one, and finding a path allocates only when it must grow.</summary>
public sealed class FoundPath
{
    internal Vec2[]? pointBuffer;
    internal LinkId[] linkBuffer = [];
    internal int count;

    /// <summary>Empty if there is no route.</summary>
    public ReadOnlySpan<Vec2> Points => pointBuffer.AsSpan(0, count);

    /// <summary>For each point, the link that leads on from it, or the id of nothing.</summary>
    public ReadOnlySpan<LinkId> Links => linkBuffer.AsSpan(0, count);

    /// <summary>World units, times the cost of the ground. Infinite if there is no route.</summary>
    public float Cost { get; internal set; } = float.PositiveInfinity;
}

/// <summary>Questions about a world that change nothing in it.</summary>
public sealed unsafe partial class Queries : WorldPart
{
    internal Queries(World world) : base(world) { }

    /// <summary>A path, which solves no field. It is written to <c>into</c>, if that is given.</summary>
    public FoundPath FindPath(Vec2 from, Vec2 to, Mover mover = default, FoundPath? into = null)
    {
        using var call = Enter();
        FoundPath path = into ?? new FoundPath();
        while (true)
        {
            Vec2[] points = Call.Buffer(ref path.pointBuffer);
            LinkId[] links = path.linkBuffer;
            if (links.Length < points.Length) path.linkBuffer = links = new LinkId[points.Length];
            uint count;
            float cost;
            ResultCode result;
            fixed (Vec2* pointsAt = points)
            fixed (LinkId* linksAt = links)
                result = Native.flownav_query_find_path(call.World.Handle, from, to, mover, pointsAt, linksAt,
                                                        (uint)points.Length, &count, &cost);
            if (!Call.Fits(result, count, points.Length, ref path.pointBuffer)) continue;
            (path.count, path.Cost) = ((int)count, cost);
            return path;
        }
    }

    public bool IsLineClear(in RayQuery ray)
    {
        using var call = Enter();
        flownav_ray rayInC = ray.ToC();
        uint clear;
        Call.Check(Native.flownav_query_lines_clear(call.World.Handle, &rayInC, 1, &clear));
        return clear != 0;
    }

    public void LinesClear(ReadOnlySpan<RayQuery> rays, Span<bool> clear)
    {
        using var call = Enter();
        uint count = Call.Count(rays.Length, clear.Length);
        uint* answers = Arena.Take<uint>(rays.Length);
        Call.Check(Native.flownav_query_lines_clear(call.World.Handle, RayQuery.ToC(rays), count, answers));
        for (int i = 0; i < clear.Length; ++i) clear[i] = answers[i] != 0;
    }

    /// <summary>
    /// Whether adding <c>obstacle</c> would leave one of <c>points</c> with no route to <c>goals</c>.
    /// Unless it is empty, <c>after</c> gets their samples as they would then be. Nothing is added.
    /// </summary>
    public bool CutsOff(in Obstacle obstacle, ReadOnlySpan<Goal> goals, ReadOnlySpan<Vec2> points,
                        Span<FlowSample> after = default, in FieldOptions options = default)
    {
        using var call = Enter();
        uint count = Call.Count(points.Length, after.IsEmpty ? points.Length : after.Length);
        flownav_obstacle obstacleInC = obstacle.ToC();
        flownav_field_options optionsInC = options.ToC();
        uint cutsOff;
        fixed (Vec2* pointsAt = points)
        fixed (FlowSample* afterAt = after)
            Call.Check(Native.flownav_query_preview(call.World.Handle, &obstacleInC, Goal.ToC(goals), (uint)goals.Length,
                                                    &optionsInC, pointsAt, count, afterAt, &cutsOff));
        return cutsOff != 0;
    }
}
