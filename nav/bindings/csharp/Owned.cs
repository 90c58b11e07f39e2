using System;
using System.Runtime.InteropServices;
using Flownav.Raw;

namespace Flownav;

/// <summary>Something that a world holds until it, or the world, is disposed.</summary>
public abstract class Owned : IDisposable
{
    private readonly World world;
    private bool disposed;

    private protected Owned(World world, ulong serial) => (this.world, Serial) = (world, serial);

    public bool IsDisposed => disposed || world.IsDisposed;

    internal ulong Serial { get; }

    public void Dispose()
    {
        lock (world.Gate)
        {
            if (IsDisposed || Destroy() != ResultCode.Ok) return;
            disposed = true;
        }
        GC.SuppressFinalize(this);
    }

    private protected abstract ResultCode Destroy();

    private protected Call Enter() => new(world, this);
}

/// <summary>The way to one goal from everywhere.</summary>
public sealed unsafe partial class Field : Owned
{
    internal Field(World world, ulong serial) : base(world, serial) { }

    ~Field() => _ = Destroy();

    public flownav_field Handle => new(Serial);

    /// <summary>
    /// The sample at the centre of each cell of <c>rect</c>, row by row. A span that is empty is left out.
    /// </summary>
    public void Read(CellRect rect, Span<Vec2> directions, Span<float> costs = default,
                     Span<SampleState> states = default)
    {
        using var call = Enter();
        int count = Math.Max(directions.Length, Math.Max(costs.Length, states.Length));
        foreach (int length in stackalloc[] { directions.Length, costs.Length, states.Length })
        {
            if (length != 0) Call.Count(length, count);
        }
        fixed (Vec2* directionsAt = directions)
        fixed (float* costsAt = costs)
        fixed (SampleState* statesAt = states)
            Call.Check(Native.flownav_field_read(Handle, rect, (uint*)statesAt, directionsAt, costsAt, (uint)count));
    }

    private protected override ResultCode Destroy() => Native.flownav_field_destroy(Handle);
}

/// <summary>A world's state at one moment. It shares all that is unchanged with the world.</summary>
public sealed partial class Snapshot : Owned
{
    internal Snapshot(World world, ulong serial) : base(world, serial) { }

    ~Snapshot() => _ = Destroy();

    public flownav_snapshot Handle => new(Serial);

    private protected override ResultCode Destroy() => Native.flownav_snapshot_destroy(Handle);
}

/// <summary>What takes back some edits of a profile.</summary>
public sealed partial class Undo : Owned
{
    internal Undo(World world, ulong serial) : base(world, serial) { }

    ~Undo() => _ = Destroy();

    public flownav_undo Handle => new(Serial);

    private protected override ResultCode Destroy() => Native.flownav_undo_destroy(Handle);
}

/// <summary>
/// A copy of the game's tiles, which keeps a profile in step with them. Its cells and sensors go when
/// it is disposed. That changes the world, so the garbage collector never does it.
/// </summary>
public sealed partial class TileLayer : Owned
{
    internal TileLayer(World world, ulong serial) : base(world, serial) { }

    public flownav_tile_layer Handle => new(Serial);

    /// <summary>Gives every tile of <c>rect</c> one class. An empty class is no tile.</summary>
    public void Fill(CellRect rect, string className) =>
        Write(rect, MemoryMarshal.CreateReadOnlySpan(ref className, 1), stackalloc[] { 0 });

    private protected override ResultCode Destroy() => Native.flownav_tile_layer_destroy(Handle);
}
