"""A whole game in small: a squad marches on a base, and a wall goes up across its way."""
from flownav import Agent, AgentArrays, AgentEventType, At, Obstacle, Rectangle, World


def draw(units: AgentArrays, tick: int) -> None:
    """Stands for the game's renderer."""
    if tick % 100 == 0:
        x, y = units.positions[0]
        print(f"{tick // 20:3} s: the first unit is at ({x:.1f}, {y:.1f})")


# [begin README]
world = World(128, 64)
world.profile(0).fill((30, 0, 10, 40), cost=3)  # Mud: three times as slow.
squad = world.agents.add_all(Agent((x, y), speed=4) for x in range(4, 9) for y in range(30, 34))
world.agents.move(squad, At((120, 32)))  # They all share one route.
# [end README]

arrived = 0
while arrived < len(squad):
    if world.tick == 200:  # A wall goes up. The field is repaired, and the squad turns.
        world.obstacles.add(Obstacle((80, 40), Rectangle(2, 48)))
    world.step(0.05)
    arrived += sum(event.type == AgentEventType.ARRIVED for event in world.agents.events())
    draw(world.agents.read(), world.tick)

print(f"all {arrived} arrived after {world.tick} ticks")
print(f"hash {world.hash():016x}")
