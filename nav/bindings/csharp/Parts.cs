using System;
using System.Runtime.InteropServices;
using Flownav.Raw;

namespace Flownav;

/// <summary>The calls of a world on one subject.</summary>
public abstract class WorldPart
{
    private readonly World world;

    private protected WorldPart(World world) => this.world = world;

    private protected Call Enter() => new(world);
}

/// <summary>Buildings, trees, mud, roads and bridges: shapes that leave a footprint on profiles.</summary>
public sealed partial class Obstacles : WorldPart
{
    internal Obstacles(World world) : base(world) { }
}

/// <summary>Ways from one point to another that are not walked, such as ladders and teleporters.</summary>
public sealed partial class Links : WorldPart
{
    internal Links(World world) : base(world) { }
}

/// <summary>Shapes that block nothing, and report the agents that enter and leave them.</summary>
public sealed partial class Sensors : WorldPart
{
    internal Sensors(World world) : base(world) { }
}

/// <summary>Fog of war: the cells that each team sees now, and those that it has ever seen.</summary>
public sealed partial class Vision : WorldPart
{
    internal Vision(World world) : base(world) { }
}

/// <summary>Blocked cells and obstacles as the shapes that a physics engine takes.</summary>
public sealed partial class PhysicsExport : WorldPart
{
    internal PhysicsExport(World world) : base(world) { }
}

/// <summary>All the flow fields of a world, and the cache that holds them.</summary>
public sealed unsafe partial class Fields : WorldPart
{
    internal Fields(World world) : base(world) { }

    /// <summary>Solves whole fields, in parallel. Optional: a sample solves what it needs.</summary>
    public void Solve(params Field[] fields)
    {
        using var call = Enter();
        flownav_field* handles = Arena.Take<flownav_field>(fields.Length);
        for (int i = 0; i < fields.Length; ++i)
        {
            if (fields[i].IsDisposed) throw new ObjectDisposedException(nameof(Field));
            handles[i] = fields[i].Handle;
        }
        Call.Check(Native.flownav_fields_solve(call.World.Handle, handles, (uint)fields.Length));
        GC.KeepAlive(fields);
    }
}

/// <summary>The ground for one kind of mover. It writes manual edits, and reads those with the obstacles.</summary>
public sealed unsafe partial class Profile : WorldPart
{
    internal Profile(World world, int index) : base(world) => Index = index;

    public int Index { get; }

    /// <summary>How its units meet 3D colliders, or null if colliders do not mark it.</summary>
    public Walker? Walker
    {
        get
        {
            using var call = Enter();
            flownav_walker raw = Flownav.Walker.Defaults;
            uint found;
            Call.Check(Native.flownav_profile_get_walker(call.World.Handle, (uint)Index, &raw, &found));
            return found != 0 ? Flownav.Walker.FromC(raw) : null;
        }
        set
        {
            using var call = Enter();
            flownav_walker raw = value.GetValueOrDefault().ToC();
            Call.Check(Native.flownav_profile_set_walker(call.World.Handle, (uint)Index, value.HasValue ? &raw : null));
        }
    }

    /// <summary>The cost of a cell on the grid. It is infinite if the cell is blocked.</summary>
    public float Cost(Cell cell)
    {
        float cost = 0;
        Read(new CellRect(cell.X, cell.Y, 1, 1), MemoryMarshal.CreateSpan(ref cost, 1));
        return cost;
    }

    public bool IsBlocked(Cell cell) => float.IsInfinity(Cost(cell));
}

/// <summary>The 3D shapes of a level. Y is up, and (x, y, z) lies over the 2D point (x, z).</summary>
public sealed unsafe partial class Colliders : WorldPart
{
    internal Colliders(World world) : base(world) { }

    /// <summary>Moves bodies on by <c>dt</c> seconds, among <c>barriers</c> alone.</summary>
    public static void StepBodiesAmong(ReadOnlySpan<BodyBarrier> barriers, Span<KinematicBody> bodies,
                                       float dt, in BodyOptions options = default)
    {
        using var call = new Call(null);
        flownav_body_options optionsInC = options.ToC();
        flownav_body* moved = KinematicBody.ToC(bodies);
        Call.Check(Native.flownav_bodies_step_among(BodyBarrier.ToC(barriers), (uint)barriers.Length,
                                                    moved, (uint)bodies.Length, dt, &optionsInC));
        for (int i = 0; i < bodies.Length; ++i) bodies[i] = KinematicBody.FromC(moved[i]);
    }

    /// <summary>Moves bodies on by <c>dt</c> seconds, among the colliders and solid obstacles.</summary>
    public void StepBodies(Span<KinematicBody> bodies, float dt, in BodyOptions options = default)
    {
        using var call = Enter();
        flownav_body_options optionsInC = options.ToC();
        flownav_body* moved = KinematicBody.ToC(bodies);
        Call.Check(Native.flownav_bodies_step(call.World.Handle, moved, (uint)bodies.Length, dt, &optionsInC));
        for (int i = 0; i < bodies.Length; ++i) bodies[i] = KinematicBody.FromC(moved[i]);
    }
}

/// <summary>Geometry that needs no world. It gives the same bits on every machine.</summary>
public static partial class Geometry
{
    private static Call Enter() => new(null);
}
