using System;
using Flownav.Raw;

namespace Flownav;

/// <summary>What the loaded library is.</summary>
public static unsafe class Library
{
    /// <summary>Its release, such as "0.2.0".</summary>
    public static string Version => Lent.Text(Native.flownav_version());

    /// <summary>Peers that differ in this cannot play together.</summary>
    public static int SimulationVersion => (int)Native.flownav_simulation_version();

    public static Features Features => (Features)Native.flownav_features();
}

/// <summary>The ground, and all that stands and moves on it. Calls on one world take turns.</summary>
public sealed unsafe partial class World : IDisposable
{
    private delegate ResultCode Maker(flownav_world_options* options, flownav_world* world);

    private readonly Profile?[] profiles = new Profile?[256];
    private readonly JobRunner? jobs;
    private int lastSaveSize;

    /// <summary>An open world of that size, in cells of one world unit.</summary>
    public World(float width, float height) : this(new WorldOptions { Width = width, Height = height }) { }

    public World(in WorldOptions options) : this(options, Native.flownav_world_create) { }

    private World(in WorldOptions options, Maker make)
    {
        using var call = new Call(null);
        flownav_world_options raw = options.ToC();
        if (options.ParallelFor != null) jobs = new JobRunner(options.ParallelFor, ref raw);
        flownav_world made;
        Call.Check(make(&raw, &made));
        Handle = made;
        Agents = new Agents(this);
        Colliders = new Colliders(this);
        Export = new PhysicsExport(this);
        Fields = new Fields(this);
        Links = new Links(this);
        Obstacles = new Obstacles(this);
        Queries = new Queries(this);
        Sensors = new Sensors(this);
        Vision = new Vision(this);
    }

    ~World()
    {
        if (Handle.handle != 0) _ = Native.flownav_world_destroy(Handle);
        jobs?.Release();
    }

    /// <summary>For the raw layer. Keep the world alive while this is in use.</summary>
    public flownav_world Handle { get; }
    public bool IsDisposed { get; private set; }

    public Agents Agents { get; }
    public Colliders Colliders { get; }
    public PhysicsExport Export { get; }
    public Fields Fields { get; }
    public Links Links { get; }
    public Obstacles Obstacles { get; }
    public Queries Queries { get; }
    public Sensors Sensors { get; }
    public Vision Vision { get; }

    internal object Gate { get; } = new();

    /// <summary>A world from the bytes of <see cref="Save"/>, which give its size.</summary>
    public static World Load(ReadOnlySpan<byte> save, in WorldOptions options = default)
    {
        fixed (byte* saveAt = save)
        {
            var (bytes, size) = ((IntPtr)saveAt, (ulong)save.Length);
            return new World(options, (raw, made) => Native.flownav_world_load((void*)bytes, size, raw, made));
        }
    }

    /// <summary>A world from a map: a file on disk, or one of <see cref="MapOptions.Files"/>.</summary>
    public static World LoadMap(string path, MapOptions map = default, in WorldOptions options = default) =>
        new(options, (raw, made) =>
        {
            flownav_map_options mapInC = map.ToC();
            return Native.flownav_world_load_map(Arena.Text(path), &mapInC, raw, made);
        });

    /// <summary>The ground for one kind of mover, from 0 to 255. Each starts open, at cost 1.</summary>
    public Profile Profile(int index) => index is >= 0 and <= byte.MaxValue
        ? profiles[index] ??= new Profile(this, index)
        : throw new ArgumentOutOfRangeException(nameof(index), index, "A profile is from 0 to 255.");

    /// <summary>The whole simulation state. It loads on any platform, in any language.</summary>
    public byte[] Save()
    {
        using var call = Enter();
        // Each try does the whole work, so the first has room for a little more than last time.
        for (var bytes = new byte[lastSaveSize + lastSaveSize / 8L]; ; bytes = new byte[lastSaveSize])
        {
            ulong size;
            ResultCode result;
            fixed (byte* bytesAt = bytes) result = Native.flownav_world_save(Handle, bytesAt, (ulong)bytes.Length, &size);
            if (result != ResultCode.BufferTooSmall) Call.Check(result);
            lastSaveSize = checked((int)size);
            if (lastSaveSize > bytes.Length) continue;
            Array.Resize(ref bytes, lastSaveSize);
            return bytes;
        }
    }

    /// <summary>About content of its map that loaded, but is probably a mistake.</summary>
    public string[] Warnings()
    {
        using var call = Enter();
        uint count;
        Call.Check(Native.flownav_world_warnings(Handle, null, 0, &count));
        var texts = (byte**)Arena.Take<IntPtr>((int)count);
        Call.Check(Native.flownav_world_warnings(Handle, texts, count, &count));
        return Lent.Texts(texts, count);
    }

    /// <summary>Frees it, with its fields, snapshots, undos and tile layers.</summary>
    public void Dispose()
    {
        lock (Gate)
        {
            if (IsDisposed) return;
            Call.Check(Native.flownav_world_destroy(Handle));
            IsDisposed = true;
            jobs?.Release();
        }
        GC.SuppressFinalize(this);
    }

    private Call Enter() => new(this);
}
