// What the units of a scene did, as the public API told it. The oracle sees nothing else of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "flownav/agents.h"

namespace flownav::trials {

struct Frame {
  Vec2 position = {};
  Vec2 velocity = {};
  Vec2 heading = {};
  AgentState state = AgentState::kIdle;
  int queued = 0;
};

struct Happening {
  int tick = 0;
  AgentEventType type = AgentEventType::kArrived;
  std::optional<size_t> obstacle = {};  // Counted as for a Removal.
};

struct Track {
  AgentId id = {};
  std::vector<Frame> frames = {};  // Frame n is after n ticks.
  std::vector<Happening> events = {};
};

struct HashMark {
  int tick = 0;
  uint64_t hash = 0;
};

struct Record {
  std::vector<Track> tracks = {};  // One for each unit, squad by squad.
  // These are filled for a scene that is played twice.
  std::vector<HashMark> hashes = {};
  std::vector<HashMark> second_hashes = {};
  int reload_tick = 0;

  int ticks() const { return static_cast<int>(tracks[0].frames.size()) - 1; }
};

inline const char* NameOf(AgentState state) {
  constexpr const char* kNames[] = {"idle", "moving", "arrived", "unreachable", "stuck"};
  return kNames[static_cast<int>(state)];
}

inline const char* NameOf(AgentEventType type) {
  constexpr const char* kNames[] = {"arrived", "unreachable", "stuck", "target_lost"};
  return kNames[static_cast<int>(type)];
}

}  // namespace flownav::trials
