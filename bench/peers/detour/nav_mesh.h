// Nav meshes for Detour. Its (x, z) is our (x, y).
#pragma once

#include <DetourNavMesh.h>

#include <memory>
#include <string>

#include "bench/maps/map.h"
#include "bench/peers/field_peer.h"

namespace flownav::bench {

inline constexpr int kDetourHeight = 2;

using NavMesh = std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)>;

// Open ground is one convex polygon, which is the cheapest mesh that Detour could be given.
NavMesh OpenNavMesh(int columns, int rows);
// The open cells of `window`, meshed by Recast as a game would have it done.
NavMesh RecastNavMesh(const Map& map, CellRect window);

inline void RequireOfDetour(bool ok, const std::string& what) {
  if (!ok) throw PeerUnavailable("it could not " + what);
}

}  // namespace flownav::bench
