using System;
using System.Runtime.InteropServices;
using System.Threading;
using Flownav.Raw;

namespace Flownav;

/// <summary>
/// How a world borrows the game's threads. It calls <c>job(i)</c> once for each <c>i</c> below
/// <c>count</c>, on any threads, and returns when all have returned. It must not call that world.
/// </summary>
public delegate void ParallelFor(int count, Action<int> job);

public partial struct WorldOptions
{
    /// <summary>Null runs serially. No result depends on it.</summary>
    public ParallelFor? ParallelFor { get; set; }
}

// Stands between the library and a ParallelFor, so that one which throws, or runs a job twice or
// too late, gives an exception and no crash.
internal sealed unsafe class JobRunner
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Entry(IntPtr context, uint count, IntPtr job, IntPtr data);

    // Ahead-of-time compilers know it by its name.
    [AttributeUsage(AttributeTargets.Method)]
    private sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
    {
        public Type Type { get; } = type;
    }

    private static readonly Entry KeptEntry = RunBatch;

    private readonly ParallelFor parallelFor;
    private readonly Action<int> runJob;
    private readonly object gate = new();
    private GCHandle self;

    // The present batch. With none, no job is left to start.
    private delegate* unmanaged[Cdecl]<void*, uint, void> job;
    private void* data;
    private bool[] waiting = [];
    private int running;

    public JobRunner(ParallelFor parallelFor, ref flownav_world_options options)
    {
        this.parallelFor = parallelFor;
        runJob = RunJob;
        // Weak, or a ParallelFor that refers to its world would keep it for ever.
        self = GCHandle.Alloc(this, GCHandleType.Weak);
        options.parallel_context = (void*)GCHandle.ToIntPtr(self);
        options.parallel_for =
            (delegate* unmanaged[Cdecl]<void*, uint, delegate* unmanaged[Cdecl]<void*, uint, void>, void*, void>)
            Marshal.GetFunctionPointerForDelegate(KeptEntry);
    }

    public void Release() => self.Free();

    [MonoPInvokeCallback(typeof(Entry))]
    private static void RunBatch(IntPtr context, uint count, IntPtr job, IntPtr data)
    {
        try
        {
            ((JobRunner)GCHandle.FromIntPtr(context).Target).Run((int)count, job, data);
        }
        catch (Exception failure)
        {
            // If jobs were left out, the library fails the call, and this is given as the cause.
            Call.JobFailure = failure;
        }
    }

    private void Run(int count, IntPtr newJob, IntPtr newData)
    {
        lock (gate)
        {
            job = (delegate* unmanaged[Cdecl]<void*, uint, void>)newJob;
            data = (void*)newData;
            if (waiting.Length < count) waiting = new bool[2 * count];
            Array.Fill(waiting, true, 0, count);
        }
        try
        {
            parallelFor(count, runJob);
        }
        finally
        {
            lock (gate)
            {
                Array.Clear(waiting, 0, count);
                while (running > 0) Monitor.Wait(gate);
            }
        }
    }

    private void RunJob(int index)
    {
        lock (gate)
        {
            if (index < 0 || index >= waiting.Length || !waiting[index])
            {
                throw new InvalidOperationException($"Job {index} has run already, or is not of this batch.");
            }
            waiting[index] = false;
            ++running;
        }
        job(data, (uint)index);
        lock (gate)
        {
            if (--running == 0) Monitor.Pulse(gate);
        }
    }
}
