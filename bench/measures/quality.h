// How well a crowd moves, judged from positions alone, so that flownav and a peer get one judge.
//
// A peer may have no notion of arriving as a group. So a unit has finished, and is taken out of its
// crowd, once it is as near its goal as the edge of a packed army would be.
#pragma once

#include <functional>
#include <memory>

#include "bench/peers/detour_crowd.h"
#include "bench/scenes/traffic.h"

namespace flownav::bench {

// A scene is given up after this many times a lone unit's time.
inline constexpr double kLongestQualityTime = 4;

struct Quality {
  int missing = 0;  // Units that had not finished by then.
  // The last finish, over that of the farthest unit when it is alone in the same kind of crowd.
  double time = 0;
  double length = 0;  // As in TrafficResult, when the first unit of the first army finishes.
  // These two are means over all units, in the worst second.
  double overlap = 0;       // A unit's deepest, as a share of its width.
  double stuck = 0;         // 1 for a unit that is within a cell of where it was 5 seconds ago.
  double tick_seconds = 0;  // The mean.
};

using CrowdMaker = std::function<std::unique_ptr<CrowdPeer>(const TrafficScene&)>;

std::unique_ptr<CrowdPeer> MakeFlownavCrowd(const TrafficScene& scene);

// The scene must have no holders.
Quality JudgeQuality(const TrafficScene& scene, const CrowdMaker& make);

}  // namespace flownav::bench
