// The simulation state of the agents as moving discs: what is hashed, saved and rolled back.
// Everything else that the crowd holds is an index or a cache of this.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "flownav/agents.h"
#include "nav/crowd/options.h"
#include "profiles/member_list.h"

namespace flownav::internal {

// A mover's way round those who stand firm in its path. See detour.cc.
struct Detour {
  float best_cost = 0;    // What was left of its route when it last made progress.
  float wedged = 0;       // Seconds for which it has been caught between them and a wall.
  int8_t side = 1;        // 1 to turn right of them, and -1 to turn left.
  uint8_t apart = 0;      // Strides since it was last beside one of them.
  bool rebuffed = false;  // The other side is known to end at a wall.
  bool hopeless = false;  // Both are.
};
FLOWNAV_MEMBERS(Detour, best_cost, wedged, side, apart, rebuffed, hopeless)

// A right of way, its own or taken over from another. See right_of_way.h.
struct Claim {
  uint64_t right = 0;   // Of the mover that it comes from.
  uint32_t file = 0;    // Likewise. See FileOf.
  Vec2 way = {};        // The unit direction in which it backs off, or zero.
  float lasts = 0;      // Seconds, unless it is renewed.
  uint8_t links = 0;    // How many times it has been passed on.
  bool urgent = false;  // Even the heavy make way for it.
  bool fresh = true;    // It was renewed in the last stride. Only then is it passed on.
};
FLOWNAV_MEMBERS(Claim, right, file, way, lasts, links, urgent, fresh)

struct Agent {
  uint32_t generation = 0;
  bool alive = false;
  bool awake = false;
  bool stirred = false;  // Changed from outside, so it must wake its neighbours.
  std::optional<Detour> detour = {};
  float jostled = 0;   // Seconds for which it has been awake with nowhere to go.
  Vec2 velocity = {};  // In cells a second, in its last stride.
  Vec2 drive = {};     // The velocity that it chose, before any push.
  Vec2 previous = {};  // Its position before the last tick.
  // What rounding left out of its position. Far from zero, a whole step may be no more than this.
  Vec2 remainder = {};
  AgentOptions options = {};  // With its present position, and a heading of unit length.
  std::optional<Claim> claim = {};
  bool waiting = false;  // It stood still by choice in the last stride in which it might.
  // It set off on its order from where two cannot pass, so it may have nowhere to back off to.
  bool cornered = false;
};
FLOWNAV_MEMBERS(Agent, generation, alive, awake, stirred, detour, jostled, velocity, drive,
                previous, remainder, options, claim, waiting, cornered)

FLOWNAV_MEMBERS(CellRect, x, y, columns, rows)

struct CrowdState {
  uint64_t tick = 0;
  std::vector<Agent> agents;  // By slot.
  std::vector<uint32_t> free_agents;
  // By slot, for each agent that has been built over: the cells near it that were blocked before.
  // It may not leave through those.
  std::map<uint32_t, std::vector<CellRect>> old_walls;
};
FLOWNAV_MEMBERS(CrowdState, tick, agents, free_agents, old_walls)

}  // namespace flownav::internal
