"""Loads a save, plays on, and saves again. Usage: replay.py IN OUT TICKS"""
import sys
from pathlib import Path

from flownav import World

if __name__ == "__main__":
    with World.load(Path(sys.argv[1]).read_bytes()) as world:
        for _ in range(int(sys.argv[3])):
            world.step(0.05)
        Path(sys.argv[2]).write_bytes(world.save())
        print(f"hash {world.hash():016x}")
