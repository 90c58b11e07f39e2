// The crowd scenes in DetourCrowd.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "bench/scenes/armies.h"
#include "bench/scenes/march.h"
#include "bench/scenes/traffic.h"

namespace flownav::bench {

inline constexpr std::string_view kDetourFlag = "detour";  // For --peers.
inline constexpr std::string_view kDetourName = "DetourCrowd";

class CrowdPeer {
 public:
  virtual ~CrowdPeer() = default;

  // Returns the seconds that it took.
  virtual double Run(int ticks) = 0;
  virtual std::vector<Vec2> Positions() = 0;
  // It keeps its place in Positions, and no other agent notices it again.
  virtual void TakeOut(int index) = 0;
};

// These build a nav mesh and give every agent its whole path, so that Run only moves them. They
// throw PeerUnavailable if Detour refuses, or was not built in.
std::unique_ptr<CrowdPeer> MakeDetourCrowd(const Armies& armies);
std::unique_ptr<CrowdPeer> MakeDetourCrowd(const March& march, const Map& map);
// This one also has all that Detour offers for better paths, as its own demo does.
std::unique_ptr<CrowdPeer> MakeDetourCrowd(const TrafficScene& scene, bool separation);

}  // namespace flownav::bench
