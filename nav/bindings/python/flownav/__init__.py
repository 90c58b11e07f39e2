"""Navigation for real-time strategy games: flow fields, routes and agents, with the same bits on
every machine. Start with World."""
from . import geometry as geometry  # noqa: F401
from . import raw as raw
from ._agent_arrays import *  # noqa: F401, F403
from ._agents import *  # noqa: F401, F403
from ._arrays import Array as Array  # noqa: F401
from ._basics import *  # noqa: F401, F403
from ._collider_shapes import *  # noqa: F401, F403
from ._edits import *  # noqa: F401, F403
from ._errors import *  # noqa: F401, F403
from ._fields import *  # noqa: F401, F403
from ._goals import *  # noqa: F401, F403
from ._profiles import *  # noqa: F401, F403
from ._queries import *  # noqa: F401, F403
from ._shapes import *  # noqa: F401, F403
from ._things import *  # noqa: F401, F403
from ._tiles import *  # noqa: F401, F403
from ._values import *  # noqa: F401, F403
from ._world import *  # noqa: F401, F403

__version__: str = raw.flownav_version().decode()

SIMULATION_VERSION: int = raw.flownav_simulation_version()
"""Peers that differ in it cannot play together."""
