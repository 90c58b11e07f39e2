#include "nav/service/program/demo_march.h"

#include <algorithm>
#include <chrono>

#include "nav/service/picture/scene.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

constexpr AgentOptions kInfantry = {.radius = 0.7f, .speed = 6, .team = 1};
constexpr AgentOptions kTank = {
    .radius = 1.4f, .speed = 6, .acceleration = 8, .turn_rate = 3, .priority = 1, .team = 1};
constexpr size_t kArmySize = 400;

constexpr uint64_t kFortressTick = 640;
constexpr uint64_t kMomentTicks[] = {0, 820};
constexpr uint64_t kLastTick = 6000;

// In a block round the camp, wherever there is room, with a tank here and there.
absl::StatusOr<std::vector<AgentId>> RaiseArmy(NavigationManager& world, Vec2 camp, Vec2 target) {
  constexpr int kReach = 20;
  constexpr float kSpacing = 1.6f;
  std::vector<Cell> places;
  for (int y = -kReach; y <= kReach; ++y) {
    for (int x = -kReach; x <= kReach; ++x) places.push_back({x, y});
  }
  std::stable_sort(places.begin(), places.end(),
                   [](Cell a, Cell b) { return a.x * a.x + a.y * a.y < b.x * b.x + b.y * b.y; });

  std::vector<AgentId> army;
  for (const Cell place : places) {
    AgentOptions unit = place.x % 5 == 0 && place.y % 5 == 0 ? kTank : kInfantry;
    unit.position =
        camp + Vec2{static_cast<float>(place.x), static_cast<float>(place.y)} * kSpacing;
    FLOWNAV_ASSIGN_OR_RETURN(const bool fits,
                             world.queries().IsReachable(unit.position, target, {0, unit.radius}));
    if (!fits) continue;
    FLOWNAV_ASSIGN_OR_RETURN(army.emplace_back(), world.agents().Add(unit));
    if (army.size() == kArmySize) break;
  }
  return army;
}

size_t CountArrived(const AgentArrays& army) {
  return std::count(army.states.begin(), army.states.end(), AgentState::kArrived);
}

}  // namespace

absl::StatusOr<March> RunMarch(DemoMap& map) {
  NavigationManager& world = map.world;
  March march = {.field = {.goal = Goal::At(map.target), .radius = kInfantry.radius},
                 .fortress = map.fortress,
                 .fortress_tick = kFortressTick};
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> army, RaiseArmy(world, map.camp, map.target));
  FLOWNAV_RETURN_IF_ERROR(world.agents().Move(army, march.field.goal));
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, world.GetField(march.field));
  march.first_route = field.TracePath(map.camp);
  march.trails.Start(world);

  AgentArrays units;
  while (march.arrived < army.size() && world.tick() < kLastTick) {
    if (std::count(std::begin(kMomentTicks), std::end(kMomentTicks), world.tick()) > 0) {
      march.moments.push_back(ReadAgents(world));
    }
    if (world.tick() == kFortressTick) {
      FLOWNAV_RETURN_IF_ERROR(world.AddObstacle(march.fortress).status());
    }
    const auto start = std::chrono::steady_clock::now();
    FLOWNAV_RETURN_IF_ERROR(world.Step(kDemoTickSeconds));
    march.milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    march.trails.Extend(world);
    FLOWNAV_RETURN_IF_ERROR(world.agents().ReadAll(units));
    march.arrived = CountArrived(units);
  }
  march.moments.push_back(ReadAgents(world));
  return march;
}

}  // namespace flownav::service
