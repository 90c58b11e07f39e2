// A whole game in small: a squad marches on a base, and a wall goes up across its way.
using System;
using Flownav;
using static System.FormattableString;

public static class GameLoop
{
    public static void Main()
    {
        // [begin README]
        using var world = new World(128, 64);
        world.Profile(0).Fill((30, 0, 10, 40), Paint.OfCost(3));  // Mud: three times as slow.
        var squad = new AgentId[20];
        for (int i = 0; i < squad.Length; ++i)
            squad[i] = world.Agents.Add(new Agent { Position = (4 + i / 4, 30 + i % 4), Speed = 4 });
        world.Agents.Move(squad, Goal.At((120, 32)));  // They all share one route.
        // [end README]

        // These two are reused, so that a tick allocates nothing.
        var units = new AgentArrays();
        var events = new AgentEvent[squad.Length];
        int arrived = 0;
        while (arrived < squad.Length)
        {
            if (world.Tick == 200)  // A wall goes up. The field is repaired, and the squad turns.
                world.Obstacles.Add(new Obstacle { Position = (80, 40), Shape = Shape.Rectangle(2, 48) });
            world.Step(0.05f);
            foreach (AgentEvent happened in world.Agents.Events(ref events))
                if (happened.Type == AgentEventType.Arrived) ++arrived;
            Draw(world.Agents.Read(units), world.Tick);
        }

        Console.WriteLine($"all {arrived} arrived after {world.Tick} ticks");
        Console.WriteLine($"hash {world.Hash():x16}");
    }

    // Stands for the game's renderer.
    private static void Draw(AgentArrays units, ulong tick)
    {
        if (tick % 100 != 0) return;
        Vec2 first = units.Positions[0];
        Console.WriteLine(Invariant($"{tick / 20,3} s: the first unit is at ({first.X:F1}, {first.Y:F1})"));
    }
}
