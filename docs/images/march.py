"""Prints the commands that draw the frames of march.gif: an army in formation takes a pass."""

import json
import sys

# Each is a centre and a radius.
MOUNTAINS = [(52, 2, 13), (64, 4, 12), (44, -3, 10), (75, -1, 10), (50, 41, 12), (61, 38, 14),
             (72, 43, 12), (40, 46, 11), (12, 42, 6), (104, 43, 7), (97, -2, 6)]
# Each is a count, a radius and a speed.
TROOPS = [(96, 0.45, 4), (24, 0.7, 6)]
# It ends as the army comes to rest, since gm fails on a frame in which nothing moves.
FRAMES = 117


def send(op: str, **keys: object) -> None:
    print(json.dumps({"op": op, **keys}))


def main(folder: str) -> None:
    send("create", width=124, height=42)
    for x, y, size in MOUNTAINS:
        shape = {"type": "circle", "radius": size}
        send("edit", edits=[{"type": "shape", "position": [x, y], "shape": shape, "blocked": True}])
    units = 0
    for count, radius, speed in TROOPS:
        places = [[19 - 1.6 * (i // 12), 13 + 1.6 * (i % 12)] for i in range(units, units + count)]
        send("add_agents", positions=places, radius=radius, speed=speed)
        units += count
    send("move", agents=list(range(1, units + 1)), goal=[110, 20],
         formation={"shape": "box", "facing": [1, 0]})
    for frame in range(FRAMES):
        send("picture", path=f"{folder}/{frame:03}.png", scale=7, trails=False)
        send("step", ticks=6)


if __name__ == "__main__":
    main(sys.argv[1])
