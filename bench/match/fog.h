// What a game does with fog of war in each tick.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/match/arena.h"

namespace flownav::bench {

class FogReader {
 public:
  // Brings the fog of each scout's team up to date, and reads the whole of one as a texture.
  // Returns the seconds that it took, which also count toward the tick.
  double Read(Arena& arena, const std::vector<AgentId>& scouts) {
    texels_.resize(static_cast<size_t>(arena.size.side) * arena.size.side);
    Vision& vision = arena.world.vision();
    return arena.Time([&] {
      for (const AgentId id : scouts) {
        const AgentOptions scout = arena.OptionsOf(id);
        if (vision.At(scout.team, scout.position) == Visibility::kVisible) continue;
        arena.Fail("a player does not see its own unit");
      }
      return vision.Read(0, arena.world.grid().bounds(), absl::MakeSpan(texels_));
    });
  }

 private:
  std::vector<uint8_t> texels_;
};

}  // namespace flownav::bench
