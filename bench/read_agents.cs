// Times reading 10,000 marching agents from C#, against the tick that moves them, and counts what
// both allocate. read_agents.sh runs it.
using System;
using System.Diagnostics;
using System.Linq;
using Flownav;
using static System.FormattableString;

public static class ReadAgents
{
    private const int Ticks = 400;

    public static void Main()
    {
        using var world = new World(512, 512);
        AgentId[] army = world.Agents.AddAll(Enumerable.Range(0, 10_000)
            .Select(i => new Agent { Position = (10 + i % 100, 200 + i / 100) }).ToArray());
        world.Agents.Move(army, Goal.At((500, 256)));
        world.Step(0.05f);
        AgentArrays units = world.Agents.Read();

        var (steps, reads) = (new long[Ticks], new long[Ticks]);
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < Ticks; ++i)
        {
            long start = Stopwatch.GetTimestamp();
            world.Step(0.05f);
            long stepped = Stopwatch.GetTimestamp();
            world.Agents.Read(units);
            (steps[i], reads[i]) = (stepped - start, Stopwatch.GetTimestamp() - stepped);
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;

        var (step, read) = (MedianMicroseconds(steps), MedianMicroseconds(reads));
        Console.WriteLine(Invariant($"Step {step,6:F0} us"));
        Console.WriteLine(Invariant($"Read {read,6:F0} us, {100 * read / step:F1}% of a tick"));
        Console.WriteLine($"{allocated} bytes allocated in {Ticks} ticks");
    }

    private static double MedianMicroseconds(long[] times) =>
        times.OrderBy(time => time).ElementAt(Ticks / 2) * 1e6 / Stopwatch.Frequency;
}
