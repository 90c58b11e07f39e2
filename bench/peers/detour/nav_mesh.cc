#include "bench/peers/detour/nav_mesh.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "bench/scenes/armies.h"

namespace flownav::bench {
namespace {

std::array<std::array<float, 3>, 2> CornersOf(CellRect rect) {
  return {{{static_cast<float>(rect.x), 0, static_cast<float>(rect.y)},
           {static_cast<float>(rect.x + rect.columns), kDetourHeight,
            static_cast<float>(rect.y + rect.rows)}}};
}

// `params` holds the polygons, in cells from the first corner of `window`.
NavMesh LoadPolygons(dtNavMeshCreateParams params, CellRect window) {
  const std::vector<uint16_t> flags(params.polyCount, 1);
  const std::vector<uint8_t> areas(params.polyCount, 0);
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  std::ranges::copy(CornersOf(window)[0], params.bmin);
  std::ranges::copy(CornersOf(window)[1], params.bmax);
  params.walkableHeight = kDetourHeight;
  params.walkableRadius = kUnitRadius;
  params.walkableClimb = 1;
  params.cs = 1;
  params.ch = 1;
  params.buildBvTree = params.polyCount > 1;
  unsigned char* data = nullptr;
  int size = 0;
  RequireOfDetour(dtCreateNavMeshData(&params, &data, &size), "build a mesh");
  NavMesh mesh(dtAllocNavMesh(), dtFreeNavMesh);
  RequireOfDetour(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load its mesh");
  return mesh;
}

}  // namespace

NavMesh OpenNavMesh(int columns, int rows) {
  constexpr uint16_t kBorder = 0xffff;
  const auto x = static_cast<uint16_t>(columns);
  const auto z = static_cast<uint16_t>(rows);
  const std::array<uint16_t, 12> corners = {0, 0, 0, 0, 0, z, x, 0, z, x, 0, 0};
  const std::array<uint16_t, 8> polygon = {0, 1, 2, 3, kBorder, kBorder, kBorder, kBorder};
  dtNavMeshCreateParams params = {};
  params.verts = corners.data();
  params.vertCount = 4;
  params.polys = polygon.data();
  params.polyCount = 1;
  params.nvp = 4;
  return LoadPolygons(params, {0, 0, columns, rows});
}

NavMesh RecastNavMesh(const Map& map, CellRect window) {
  // Enough to smooth a stair of cells into one edge, and too little to lose a wall one cell thick.
  constexpr float kEdgeError = 0.9f;
  // Regions are monotone, and small ones are not merged far. A watershed makes all of a maze one
  // region, which then takes many minutes to cut into polygons.
  constexpr int kMergedRegionCells = 20;
  rcContext context(false);
  const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> ground(rcAllocHeightfield(),
                                                                        rcFreeHeightField);
  const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(
      rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(),
                                                                        rcFreeContourSet);
  const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons(rcAllocPolyMesh(),
                                                                    rcFreePolyMesh);
  const auto [low, high] = CornersOf(window);
  bool ok = rcCreateHeightfield(&context, *ground, window.columns, window.rows, low.data(),
                                high.data(), 1, 1);
  for (int y = 0; y < window.rows; ++y) {
    for (int x = 0; x < window.columns; ++x) {
      if (!map.IsOpen({window.x + x, window.y + y})) continue;
      ok = ok && rcAddSpan(&context, *ground, x, y, 0, 0, RC_WALKABLE_AREA, 1);
    }
  }
  RequireOfDetour(ok && rcBuildCompactHeightfield(&context, kDetourHeight, 1, *ground, *compact) &&
                      rcBuildRegionsMonotone(&context, *compact, 0, 0, kMergedRegionCells) &&
                      rcBuildContours(&context, *compact, kEdgeError, 0, *contours) &&
                      rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
                  "have the map meshed");
  dtNavMeshCreateParams params = {};
  params.verts = polygons->verts;
  params.vertCount = polygons->nverts;
  params.polys = polygons->polys;
  params.polyCount = polygons->npolys;
  params.nvp = polygons->nvp;
  return LoadPolygons(params, window);
}

}  // namespace flownav::bench
