#include "bench/detour/detour_crowd.h"

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "bench/measure.h"

namespace flownav::bench {
namespace {

constexpr float kDetourHeight = 2;

void RequireOfDetour(bool ok, const std::string& what) {
  if (!ok) throw std::runtime_error("Detour could not " + what);
}

// Open ground is one convex polygon, which is the cheapest mesh that Detour could be given.
void BuildOpenMesh(int columns, int rows, dtNavMesh& mesh) {
  constexpr uint16_t kBorder = 0xffff;
  const auto x = static_cast<uint16_t>(columns);
  const auto z = static_cast<uint16_t>(rows);
  const std::array<uint16_t, 12> corners = {0, 0, 0, 0, 0, z, x, 0, z, x, 0, 0};
  const std::array<uint16_t, 8> polygon = {0, 1, 2, 3, kBorder, kBorder, kBorder, kBorder};
  const uint16_t flags = 1;
  const uint8_t area = 0;
  dtNavMeshCreateParams params = {};
  params.verts = corners.data();
  params.vertCount = 4;
  params.polys = polygon.data();
  params.polyFlags = &flags;
  params.polyAreas = &area;
  params.polyCount = 1;
  params.nvp = 4;
  params.bmax[0] = x;
  params.bmax[1] = kDetourHeight;
  params.bmax[2] = z;
  params.walkableHeight = kDetourHeight;
  params.walkableRadius = kUnitRadius;
  params.walkableClimb = 1;
  params.cs = 1;
  params.ch = 1;
  unsigned char* data = nullptr;
  int size = 0;
  RequireOfDetour(dtCreateNavMeshData(&params, &data, &size), "build a mesh");
  RequireOfDetour(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load its mesh");
}

}  // namespace

DetourBattle::DetourBattle(const Armies& armies)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh), crowd_(dtAllocCrowd(), dtFreeCrowd) {
  BuildOpenMesh(armies.columns, armies.rows, *mesh_);
  const auto agents = static_cast<int>(armies.places[0].size() + armies.places[1].size());
  RequireOfDetour(crowd_->init(agents, kUnitRadius, mesh_.get()), "make a crowd");
  for (const int side : {0, 1}) AddArmy(armies.places[side], armies.goals[side]);
  // An update of no length serves the path requests.
  crowd_->update(0, nullptr);
  for (int i = 0; i < agents; ++i) {
    RequireOfDetour(crowd_->getAgent(i)->targetState == DT_CROWDAGENT_TARGET_VALID, "find a path");
  }
}

void DetourBattle::AddArmy(const std::vector<Vec2>& places, Vec2 goal) {
  // The sampling of avoidance is left as dtCrowd::init sets it.
  dtCrowdAgentParams params = {};
  params.radius = kUnitRadius;
  params.height = kDetourHeight;
  params.maxAcceleration = kUnitSpeed / kTickSeconds;  // Full speed in one tick, like flownav's.
  params.maxSpeed = kUnitSpeed;
  params.collisionQueryRange = 3;
  params.pathOptimizationRange = 30 * kUnitRadius;
  params.separationWeight = 2;
  params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
  const std::array<float, 3> target = {goal.x, 0, goal.y};
  const dtPolyRef ground = mesh_->getPolyRefBase(mesh_->getTileAt(0, 0, 0));
  for (const Vec2 place : places) {
    const std::array<float, 3> position = {place.x, 0, place.y};
    const int index = crowd_->addAgent(position.data(), &params);
    RequireOfDetour(index >= 0 && crowd_->requestMoveTarget(index, ground, target.data()),
                    "add an agent");
  }
}

double DetourBattle::Run(int ticks) {
  return Seconds([&] {
    for (int i = 0; i < ticks; ++i) crowd_->update(kTickSeconds, nullptr);
  });
}

std::vector<Vec2> DetourBattle::Positions() {
  std::vector<Vec2> positions(crowd_->getAgentCount());
  for (int i = 0; i < std::ssize(positions); ++i) {
    const float* position = crowd_->getAgent(i)->npos;
    positions[i] = {position[0], position[2]};
  }
  return positions;
}

}  // namespace flownav::bench
