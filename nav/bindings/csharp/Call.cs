using System;
using System.Threading;
using Flownav.Raw;

namespace Flownav;

/// <summary>An error of the library. The call that threw it has changed nothing.</summary>
public sealed class FlownavException : Exception
{
    internal FlownavException(ResultCode code, string message, Exception? cause)
        : base(message, cause) => Code = code;

    public ResultCode Code { get; }
}

// The scope of one public method. It holds the world's lock, so that no other thread replaces or
// frees what the library has lent before it is copied, and it keeps the finalizers away.
internal readonly unsafe ref struct Call
{
    // Why this thread's ParallelFor left its jobs undone.
    [ThreadStatic] internal static Exception? JobFailure;

    private readonly World? world;
    private readonly Owned? owned;
    private readonly int mark;

    // Without a world, it only frees what the arena takes meanwhile.
    public Call(World? world, Owned? owned = null)
    {
        mark = Arena.Mark;
        if (world == null) return;
        Monitor.Enter(world.Gate);
        if (world.IsDisposed || owned?.IsDisposed == true)
        {
            Monitor.Exit(world.Gate);
            throw new ObjectDisposedException(world.IsDisposed ? nameof(World) : owned!.GetType().Name);
        }
        this.world = world;
        this.owned = owned;
    }

    public World World => world!;
    public ulong Handle => owned?.Serial ?? World.Handle.handle;

    public void Dispose()
    {
        Arena.Release(mark);
        if (world != null) Monitor.Exit(world.Gate);
        GC.KeepAlive(owned);
    }

    public static void Check(ResultCode result)
    {
        if (result == ResultCode.Ok) return;
        Exception? cause = result == ResultCode.Internal ? JobFailure : null;
        JobFailure = null;
        throw new FlownavException(result, Lent.Text(Native.flownav_last_error()), cause);
    }

    public static uint Count(int length) => (uint)length;

    public static uint Count(int length, int other) => length == other
        ? (uint)length
        : throw new ArgumentException($"The spans must be as long as each other, not {length} and {other}.");

    public static T[] Buffer<T>(ref T[]? buffer) => buffer ??= new T[32];

    // Whether a call that gives a list had room for it. If not, the buffer is replaced.
    public static bool Fits<T>(ResultCode result, uint count, int capacity, ref T[]? buffer)
    {
        if (result != ResultCode.BufferTooSmall) Check(result);
        if (count <= capacity) return true;
        buffer = new T[Math.Max(count, 2L * capacity)];
        return false;
    }
}
