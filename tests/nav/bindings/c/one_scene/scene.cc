// scene.jsonl in C++. It prints the hash after each of its steps.
#include <flownav/flownav.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace flownav {
namespace {

void Check(const absl::Status& status) {
  if (!status.ok()) std::abort();
}

void Run(NavigationManager& nav, int ticks) {
  for (int i = 0; i < ticks; ++i) Check(nav.Step(0.05f));
  std::printf("%016" PRIx64 "\n", nav.StateHash());
}

void Play() {
  NavigationManager nav =
      NavigationManager::Create({.width = 192, .height = 96, .cell_size = 2, .origin = {-8, -4}})
          .value();
  Check(nav.GetProfile(0).BlockRect({40, 0, 2, 36}));
  Check(nav.GetProfile(0).SetCostRect({20, 10, 8, 30}, 2.7f));
  const auto add = [&](const Obstacle& obstacle) { return nav.AddObstacle(obstacle).value(); };
  const ObstacleId camp = add({.position = {30.1f, 40.3f},
                               .shape = Capsule{3, 14},
                               .scene = "camp",
                               .user = 9,
                               .rotation = 0.7f});
  add({.position = {100, 60},
       .shape = Polygon{{{0, 0}, {20, 4}, {8, 8}, {6, 22}}},
       .terrain_cost = 0.6f});
  const ObstacleId bridge = add({.position = {74, 30}, .shape = Rectangle{10, 8}, .deck = true});
  Check(nav.sensors().Add({.position = {20, 30}, .shape = Circle{12}}).status());

  std::vector<AgentId> ids;
  for (const float y : {20, 23, 26, 29}) {
    for (const float x : {0, 3, 6}) {
      ids.push_back(nav.agents().Add({.position = {x, y}, .radius = 0.9f, .speed = 11.3f}).value());
    }
  }
  Check(nav.agents().Move(ids, Goal::At({170.2f, 50.9f})));
  Run(nav, 60);
  Check(nav.RemoveObstacle(bridge));
  Check(nav.agents().Move({ids.data(), 3}, Goal::RimOf(camp), {.range = 5}));
  Run(nav, 200);
}

}  // namespace
}  // namespace flownav

int main() { flownav::Play(); }
