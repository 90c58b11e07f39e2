#include "bench/scenes/armies.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr float kRankSpacing = 1.2f;
constexpr float kFlankRoom = 20;

NavigationManager MakeBattlefield(const Armies& armies, WorldOptions options) {
  if (options.width == 0) {
    options.width = static_cast<float>(armies.columns);
    options.height = static_cast<float>(armies.rows);
  }
  return NavigationManager::Create(options).value();
}

}  // namespace

std::vector<AgentId> Enlist(Agents& agents, const std::vector<Vec2>& places, uint8_t team) {
  std::vector<AgentOptions> army;
  army.reserve(places.size());
  for (const Vec2 place : places) {
    army.push_back({.position = place, .radius = kUnitRadius, .speed = kUnitSpeed, .team = team});
  }
  return agents.AddAll(army).value();
}

std::vector<Vec2> PositionsOf(const Agents& agents, const std::vector<AgentId>& ids) {
  std::vector<Vec2> positions;
  positions.reserve(ids.size());
  for (const AgentId id : ids) positions.push_back(agents.Get(id)->options.position);
  return positions;
}

double RunTicks(NavigationManager& world, int ticks) {
  return Seconds([&] {
    for (int i = 0; i < ticks; ++i) Require(world.Step(kTickSeconds));
  });
}

Armies::Armies(int agents) {
  const int abreast = static_cast<int>(std::sqrt(agents));
  const int ranks = agents / 2 / abreast;
  const float deep = std::floor(ranks * kRankSpacing + 2);
  columns = static_cast<int>(6 * deep + 4);
  rows = static_cast<int>(abreast * kRankSpacing + 2 * kFlankRoom);
  for (int i = 0; i < agents / 2; ++i) {
    const int rank = i / abreast;
    const Vec2 place = {rank * kRankSpacing, kFlankRoom + i % abreast * kRankSpacing};
    places[0].push_back(place + Vec2{2 * deep, 0});
    places[1].push_back(place + Vec2{3 * deep + 4, 0});
  }
  goals = {{{5.5f * deep, rows / 2.f}, {0.5f * deep, rows / 2.f}}};
}

double Armies::Advance(const std::vector<Vec2>& now) const {
  const size_t half = places[0].size();
  double sum = 0;
  for (size_t i = 0; i < half; ++i) {
    sum += (now[i].x - places[0][i].x) + (places[1][i].x - now[half + i].x);
  }
  return sum / static_cast<double>(now.size());
}

double Armies::Mingled(const std::vector<Vec2>& now) const {
  const auto middle = now.begin() + std::ssize(places[0]);
  const float high = std::ranges::max_element(now.begin(), middle, {}, &Vec2::x)->x;
  const float low = std::ranges::min_element(middle, now.end(), {}, &Vec2::x)->x;
  const auto count = std::ranges::count_if(now, [&](Vec2 at) { return at.x > low && at.x < high; });
  return static_cast<double>(count) / static_cast<double>(now.size());
}

bool Armies::Met(const std::vector<Vec2>& now) const {
  const double free_walk = kUnitSpeed * kTickSeconds * kRoundTicks * kCrowdRounds;
  return Advance(now) > 0.1 * free_walk && Mingled(now) > 0.01;
}

Battle::Battle(const Armies& armies, WorldOptions options)
    : world_(MakeBattlefield(armies, std::move(options))) {
  for (const uint8_t team : {0, 1}) {
    const std::vector<AgentId> ids = Enlist(world_.agents(), armies.places[team], team);
    Require(world_.agents().Move(ids, Goal::At(armies.goals[team])));
    ids_.insert(ids_.end(), ids.begin(), ids.end());
  }
}

void Battle::MakeVehicles(const Armies& armies) {
  for (const AgentId id : ids_) {
    AgentOptions options = world_.agents().Get(id)->options;
    options.heading = armies.goals[options.team] - options.position;
    options.acceleration = 6;
    options.turn_rate = 4;
    Require(world_.agents().Update(id, options));
  }
}

}  // namespace flownav::bench
