using System;
using Flownav.Raw;

namespace Flownav;

/// <summary>Something that happened to an agent in the last tick.</summary>
/// <remarks>
/// <c>Obstacle</c> is the one in the way of an agent that cannot reach its goal, if it has stopped at
/// one. <c>Link</c> is the one that it entered or left.
/// </remarks>
public readonly record struct AgentEvent(AgentEventType Type, AgentId Agent, ulong User, ObstacleId Obstacle, LinkId Link);

/// <summary>What was passed to <c>Move</c> or <c>Follow</c>: goals, or else a target.</summary>
public sealed record AgentOrder(Goal[] Goals, AgentId Target, OrderOptions Options);

/// <summary>
/// One entry for each agent, in the same order in every span. Reuse it, and reading allocates only
/// when it must grow.
/// </summary>
public sealed unsafe class AgentArrays
{
    // Replaced as a whole, so that the library never sees arrays of different lengths.
    private sealed class Storage(int capacity)
    {
        public readonly AgentId[] Ids = new AgentId[capacity];
        public readonly Vec2[] Positions = new Vec2[capacity];
        public readonly Vec2[] Velocities = new Vec2[capacity];
        public readonly Vec2[] Headings = new Vec2[capacity];
        public readonly AgentState[] States = new AgentState[capacity];
        public readonly ulong[] Users = new ulong[capacity];
        public readonly uint[] ActiveInC = new uint[capacity];
        public readonly bool[] Active = new bool[capacity];
    }

    private Storage storage = new(0);

    public int Count { get; private set; }
    public ReadOnlySpan<AgentId> Ids => storage.Ids.AsSpan(0, Count);
    public ReadOnlySpan<Vec2> Positions => storage.Positions.AsSpan(0, Count);
    public ReadOnlySpan<Vec2> Velocities => storage.Velocities.AsSpan(0, Count);
    public ReadOnlySpan<Vec2> Headings => storage.Headings.AsSpan(0, Count);
    public ReadOnlySpan<AgentState> States => storage.States.AsSpan(0, Count);
    public ReadOnlySpan<ulong> Users => storage.Users.AsSpan(0, Count);
    public ReadOnlySpan<bool> Active => storage.Active.AsSpan(0, Count);

    internal void Read(flownav_world world, int agents, float blend)
    {
        Storage to = storage;
        if (to.Ids.Length < agents) storage = to = new Storage(Math.Max(agents, 2 * to.Ids.Length));
        uint count;
        fixed (AgentId* ids = to.Ids)
        fixed (Vec2* positions = to.Positions, velocities = to.Velocities, headings = to.Headings)
        fixed (AgentState* states = to.States)
        fixed (ulong* users = to.Users)
        fixed (uint* active = to.ActiveInC)
        fixed (bool* truths = to.Active)
        {
            var arrays = new flownav_agent_arrays
            {
                struct_size = (uint)sizeof(flownav_agent_arrays),
                blend = blend,
                ids = ids,
                positions = positions,
                velocities = velocities,
                headings = headings,
                states = states,
                users = users,
                active = active,
            };
            Call.Check(Native.flownav_agents_read(world, &arrays, (uint)to.Ids.Length, &count));
            // The library writes only 0 and 1, which are also the bytes of a bool.
            for (uint i = 0; i < count; ++i) ((byte*)truths)[i] = (byte)active[i];
        }
        Count = (int)count;
    }
}

/// <summary>Units that follow fields, avoid each other and arrive.</summary>
public sealed unsafe partial class Agents : WorldPart
{
    internal Agents(World world) : base(world) { }

    public int Count
    {
        get
        {
            using var call = Enter();
            uint count;
            Call.Check(Native.flownav_agents_read(call.World.Handle, null, 0, &count));
            return (int)count;
        }
    }

    /// <summary>
    /// Reads every agent, to <c>into</c> if that is given. For drawing, <c>blend</c> (0 to 1) places
    /// them between where they were before the last tick and where they are.
    /// </summary>
    public AgentArrays Read(AgentArrays? into = null, float blend = 1)
    {
        using var call = Enter();
        AgentArrays arrays = into ?? new AgentArrays();
        arrays.Read(call.World.Handle, Count, blend);
        return arrays;
    }

    /// <summary>What happened in the last tick.</summary>
    public AgentEvent[] Events()
    {
        AgentEvent[]? buffer = [];
        Events(ref buffer);
        return buffer!;
    }

    /// <summary>
    /// What happened in the last tick. The result lies in <c>buffer</c>, which is replaced only if it
    /// is null or too short.
    /// </summary>
    public Span<AgentEvent> Events(scoped ref AgentEvent[]? buffer)
    {
        using var call = Enter();
        flownav_world world = call.World.Handle;
        uint count;
        Call.Check(Native.flownav_agents_events(world, null, 0, &count));
        Call.Fits(ResultCode.Ok, count, Call.Buffer(ref buffer).Length, ref buffer);
        Span<AgentEvent> joined = buffer.AsSpan(0, (int)count);
        if (joined.IsEmpty) return joined;

        var events = Arena.Take<flownav_agent_event>(joined.Length);
        var obstacles = Arena.Take<ObstacleId>(joined.Length);
        var links = Arena.Take<LinkId>(joined.Length);
        Call.Check(Native.flownav_agents_events(world, events, count, &count));
        Call.Check(Native.flownav_agents_event_obstacles(world, obstacles, count, &count));
        Call.Check(Native.flownav_agents_event_links(world, links, count, &count));
        for (int i = 0; i < joined.Length; ++i)
        {
            joined[i] = new AgentEvent(events[i].type, events[i].agent, events[i].user, obstacles[i], links[i]);
        }
        return joined;
    }

    /// <summary>The order that an agent is carrying out, or rests under. Null if it has none.</summary>
    public AgentOrder? GetOrder(AgentId id)
    {
        using var call = Enter();
        AgentId target;
        flownav_order_options options = OrderOptions.Defaults;
        uint count;
        Call.Check(Native.flownav_agent_get_order(call.World.Handle, id, null, null, null, 0, &count));
        var goals = Arena.Take<flownav_goal>((int)count);
        Call.Check(Native.flownav_agent_get_order(call.World.Handle, id, &target, &options, goals, count, &count));
        if (count == 0 && target == default) return null;
        return new AgentOrder(Goal.FromC(goals, count), target, OrderOptions.FromC(options));
    }
}
