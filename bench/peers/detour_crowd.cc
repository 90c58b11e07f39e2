#include "bench/peers/detour_crowd.h"

#include "bench/peers/field_peer.h"

#ifdef FLOWNAV_HAVE_DETOUR
#include <DetourCrowd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "bench/peers/detour/nav_mesh.h"
#include "bench/timing.h"
#endif

namespace flownav::bench {

#ifdef FLOWNAV_HAVE_DETOUR
namespace {

class DetourPeer final : public CrowdPeer {
 public:
  DetourPeer(NavMesh mesh, size_t agents)
      : mesh_(std::move(mesh)), crowd_(dtAllocCrowd(), dtFreeCrowd) {
    // Its proximity grid has four places for each agent, and numbers them in 16 bits.
    RequireOfDetour(agents < 1 << 14, "hold more than 16,383 agents");
    constexpr int kSearchNodes = 16'384;
    RequireOfDetour(crowd_->init(static_cast<int>(agents), kUnitRadius, mesh_.get()) &&
                        dtStatusSucceed(query_.init(mesh_.get(), kSearchNodes)),
                    "make a crowd");
  }

  void AddArmy(const std::vector<Vec2>& places, Vec2 goal,
               uint8_t flags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION) {
    // The sampling of avoidance is left as dtCrowd::init sets it.
    dtCrowdAgentParams params = {};
    params.radius = kUnitRadius;
    params.height = kDetourHeight;
    params.maxAcceleration = kUnitSpeed / kTickSeconds;  // Full speed in one tick, like flownav's.
    params.maxSpeed = kUnitSpeed;
    params.collisionQueryRange = 3;
    params.pathOptimizationRange = 30 * kUnitRadius;
    params.separationWeight = 2;
    params.updateFlags = flags;
    const Place target = Locate(goal);
    for (const Vec2 place : places) {
      const int index = crowd_->addAgent(Locate(place).point.data(), &params);
      RequireOfDetour(index >= 0, "add an agent");
      GivePath(*crowd_->getEditableAgent(index), target);
    }
  }

  double Run(int ticks) override {
    return Seconds([&] {
      for (int i = 0; i < ticks; ++i) crowd_->update(kTickSeconds, nullptr);
    });
  }

  std::vector<Vec2> Positions() override {
    std::vector<Vec2> positions(crowd_->getAgentCount());
    for (int i = 0; i < std::ssize(positions); ++i) {
      const float* position = crowd_->getAgent(i)->npos;
      positions[i] = {position[0], position[2]};
    }
    return positions;
  }

  void TakeOut(int index) override { crowd_->removeAgent(index); }

 private:
  struct Place {
    dtPolyRef polygon = 0;
    std::array<float, 3> point = {};
  };

  Place Locate(Vec2 near) const {
    const std::array<float, 3> center = {near.x, 0, near.y};
    const std::array<float, 3> reach = {2, 2, 2};
    Place place;
    query_.findNearestPoly(center.data(), reach.data(), crowd_->getFilter(0), &place.polygon,
                           place.point.data());
    RequireOfDetour(place.polygon != 0, "place an agent on its mesh");
    return place;
  }

  // The crowd's own queue serves a few paths a tick, and agents would stand and wait for theirs.
  void GivePath(dtCrowdAgent& agent, const Place& target) {
    std::array<dtPolyRef, 255> path;  // As long as the crowd's corridors can be.
    int length = 0;
    query_.findPath(agent.corridor.getFirstPoly(), target.polygon, agent.npos, target.point.data(),
                    crowd_->getFilter(0), path.data(), &length, static_cast<int>(path.size()));
    RequireOfDetour(length > 0 && path[length - 1] == target.polygon, "find a path on its mesh");
    agent.corridor.setCorridor(target.point.data(), path.data(), length);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.targetRef = target.polygon;
    agent.targetReplan = false;
    std::ranges::copy(target.point, agent.targetPos);
  }

  NavMesh mesh_;
  std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
  dtNavMeshQuery query_;
};

}  // namespace

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const Armies& armies) {
  auto peer = std::make_unique<DetourPeer>(OpenNavMesh(armies.columns, armies.rows),
                                           armies.places[0].size() + armies.places[1].size());
  for (const int side : {0, 1}) peer->AddArmy(armies.places[side], armies.goals[side]);
  return peer;
}

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const March& march, const Map& map) {
  auto peer = std::make_unique<DetourPeer>(RecastNavMesh(map, march.window), march.places.size());
  peer->AddArmy(march.places, Center(march.goal));
  return peer;
}

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const TrafficScene& scene, bool separation) {
  size_t agents = 0;
  for (const TrafficScene::Army& army : scene.armies) agents += army.places.size();
  auto peer = std::make_unique<DetourPeer>(
      RecastNavMesh(scene.map, {0, 0, scene.map.columns(), scene.map.rows()}), agents);
  const uint8_t flags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS |
                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        (separation ? DT_CROWD_SEPARATION : 0);
  for (const TrafficScene::Army& army : scene.armies) peer->AddArmy(army.places, army.goal, flags);
  return peer;
}
#else
namespace {
constexpr const char* kNoDetour = "it was not found when this was built (librecast-dev)";
}

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const Armies& /*armies*/) {
  throw PeerUnavailable(kNoDetour);
}

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const March& /*march*/, const Map& /*map*/) {
  throw PeerUnavailable(kNoDetour);
}

std::unique_ptr<CrowdPeer> MakeDetourCrowd(const TrafficScene& /*scene*/, bool /*separation*/) {
  throw PeerUnavailable(kNoDetour);
}
#endif

}  // namespace flownav::bench
