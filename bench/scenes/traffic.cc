#include "bench/scenes/traffic.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <utility>

#include "bench/scenes/armies.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

std::vector<Vec2> Block(Vec2 corner, int columns, int count) {
  std::vector<Vec2> places;
  places.reserve(count);
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    places.push_back(corner + Vec2{static_cast<float>(i % columns), static_cast<float>(row)});
  }
  return places;
}

double Span(Vec2 v) { return std::hypot(double{v.x}, double{v.y}); }

struct Walker {
  double alone = 0;  // The length of its shortest route.
  double walked = 0;
  double turned = 0;
  Vec2 mark;  // Turns are measured between chords of a cell, so that jostling does not count.
  Vec2 chord = {};

  void Note(Vec2 position, Vec2 velocity) {
    walked += Span(velocity) * kTickSeconds;
    const Vec2 next = position - mark;
    if (Span(next) < 1) return;
    if (chord != Vec2{}) {
      turned += std::abs(
          std::atan2(chord.x * next.y - chord.y * next.x, chord.x * next.x + chord.y * next.y));
    }
    mark = position;
    chord = next;
  }
};

}  // namespace

TrafficScene TrafficScene::Named(std::string_view name, int count) {
  TrafficScene scene{Map(256, 160)};
  const auto wall = [&](CellRect rect) { scene.map.Fill(rect, Map::kWallShade); };
  const auto gap = [&](CellRect rect) { scene.map.Fill(rect, Map::kPlainShade); };
  const int side = static_cast<int>(std::sqrt(count));
  const int half = side / 2;
  const auto wide = static_cast<float>(side);
  const float top = 80.5f - static_cast<float>(half);
  const auto army = [&](Vec2 corner, Vec2 goal) {
    scene.armies.push_back({Block(corner, side, count), goal});
  };
  if (name == "open" || name == "corner") {
    if (name == "corner") wall({120, 0, 4, 100});
    army({20.5f, 30.5f}, {220, 50});
  } else if (name == "zigzag") {
    wall({80, 0, 4, 110});
    wall({160, 50, 4, 110});
    army({20.5f, 30.5f}, {220, 120});
  } else if (name == "hairpin") {
    wall({0, 0, 256, 160});
    for (const CellRect rect : {CellRect{0, 0, 62, 12}, {50, 0, 12, 26}, {0, 14, 62, 12}})
      gap(rect);
    scene.armies.push_back({Block({10.5f, 1.5f}, count / 10, count), {12, 20}});
  } else if (name == "clash") {
    army({40.5f, top}, {220, 80});
    army({215.5f - wide, top + 0.3f}, {36, 80});
  } else if (name == "counterflow") {
    wall({108, 0, 40, 160});
    gap({108, 76, 40, 8});
    army({80.5f - wide, top}, {180, 80});
    army({175.5f, top + 0.3f}, {76, 80});
  } else {
    if (name != "door" && name != "doors" && name != "plug")
      throw std::invalid_argument("there is no such scene");
    wall({128, 0, 2, 160});
    gap({128, 78, 2, 3});
    if (name == "doors") gap({128, 95, 2, 12});
    if (name == "plug") gap({128, 140, 2, 6});
    if (name == "plug") scene.holders = Block({129, 78.5f}, 1, 3);
    army({20.5f, top}, {220, 80});
  }
  return scene;
}

TrafficScene TrafficScene::OnMap(Map map, Cell start, Cell goal, int count) {
  NavigationManager world = MakeWorld(map);
  const std::vector<float> walks = FieldTo(world, start, Metric::kAnyAngle).ReadDistances();
  std::vector<std::pair<float, uint32_t>> cells;
  for (uint32_t i = 0; i < walks.size(); ++i) {
    if (walks[i] < kWall) cells.emplace_back(walks[i], i);
  }
  if (std::ssize(cells) < count) throw std::invalid_argument("the army has no room");
  std::ranges::partial_sort(cells, cells.begin() + count);
  Army army{std::vector<Vec2>(count), Center(goal)};
  for (int i = 0; i < count; ++i) army.places[i] = Center(map.CellOf(cells[i].second));
  return {std::move(map), {std::move(army)}};
}

double LengthOfArmy(std::vector<float> left) {
  std::ranges::sort(left);
  return (left[left.size() * 95 / 100] - left[left.size() * 5 / 100]) / std::sqrt(left.size());
}

TrafficResult PlayTraffic(const TrafficScene& scene,
                          const std::function<void(NavigationManager&)>& watch) {
  NavigationManager world = MakeWorld(scene.map);
  Agents& agents = world.agents();
  std::vector<Walker> walkers;
  for (const TrafficScene::Army& army : scene.armies) {
    Require(agents.Move(Enlist(agents, army.places, 0), Goal::At(army.goal)));
    FlowField field = world.GetField({.goal = Goal::At(army.goal)}).value();
    for (const Vec2 place : army.places)
      walkers.push_back({.alone = field.Sample(place).cost, .mark = place});
  }
  Require(agents.Hold(Enlist(agents, scene.holders, 0)));

  const double alone = std::ranges::max(walkers, {}, &Walker::alone).alone / kUnitSpeed;
  const auto count = static_cast<int>(walkers.size());
  const auto first = std::ssize(scene.armies[0].places);
  TrafficResult result{.missing = count};
  AgentArrays all;
  for (int tick = 1; result.missing > 0 && result.time < 5; ++tick) {
    Require(world.Step(kTickSeconds));
    Require(agents.ReadAll(all));
    if (watch) watch(world);
    for (int i = 0; i < count; ++i) {
      if (all.states[i] != AgentState::kArrived)
        walkers[i].Note(all.positions[i], all.velocities[i]);
    }
    const auto stuck = static_cast<double>(std::ranges::count(all.states, AgentState::kStuck));
    result.stuck_share = std::max(result.stuck_share, stuck / count);
    result.missing = count - static_cast<int>(std::ranges::count(all.states, AgentState::kArrived));
    result.time = tick * double{kTickSeconds} / alone;
    if (result.length == 0 &&
        std::count(all.states.begin(), all.states.begin() + first, AgentState::kArrived) > 0) {
      FlowField field = world.GetField({.goal = Goal::At(scene.armies[0].goal)}).value();
      std::vector<float> left(first);
      for (int i = 0; i < first; ++i) left[i] = field.Sample(all.positions[i]).cost;
      result.length = LengthOfArmy(std::move(left));
    }
  }
  for (const Walker& walker : walkers) {
    result.longest_walk = std::max(result.longest_walk, walker.walked / walker.alone);
    result.wobble += walker.turned / walker.walked / count;
  }
  return result;
}

}  // namespace flownav::bench
