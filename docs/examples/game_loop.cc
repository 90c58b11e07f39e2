// A whole game in small: a squad marches on a base, and a wall goes up across its way.
#include <flownav/flownav.h>

#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using flownav::AgentArrays, flownav::AgentEvent, flownav::AgentEventType, flownav::AgentId;
using flownav::Goal, flownav::NavigationManager, flownav::Rectangle, flownav::Vec2;

// A game would show the message. Here any error ends the program.
void Check(const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.ToString().c_str());
  std::exit(1);
}

// Stands for the game's renderer.
void Draw(const AgentArrays& units, uint64_t tick) {
  if (tick % 100 != 0) return;
  const Vec2 first = units.positions.front();
  std::printf("%3d s: the first unit is at (%.1f, %.1f)\n", static_cast<int>(tick / 20), first.x,
              first.y);
}

}  // namespace

int main() {
  // [begin README]
  NavigationManager nav = NavigationManager::Create({.width = 128, .height = 64}).value();
  Check(nav.GetProfile(0).SetCostRect({30, 0, 10, 40}, 3));  // Mud: three times as slow.

  std::vector<AgentId> squad;
  for (const float x : {4, 5, 6, 7, 8}) {
    for (const float y : {30, 31, 32, 33}) {
      squad.push_back(nav.agents().Add({.position = {x, y}, .radius = 0.4f, .speed = 4}).value());
    }
  }
  Check(nav.agents().Move(squad, Goal::At({120, 32})));  // They all share one route.

  AgentArrays units;
  size_t arrived = 0;
  while (arrived < squad.size()) {
    if (nav.tick() == 200) {  // A wall goes up. The field is repaired, and the squad turns.
      Check(nav.AddObstacle({.position = {80, 40}, .shape = Rectangle{2, 48}}).status());
    }
    Check(nav.Step(0.05f));
    for (const AgentEvent& event : nav.agents().events()) {
      if (event.type == AgentEventType::kArrived) ++arrived;
    }
    Check(nav.agents().ReadAll(units));
    Draw(units, nav.tick());
  }
  // [end README]

  std::printf("all %zu arrived after %d ticks\n", arrived, static_cast<int>(nav.tick()));
  std::printf("hash %016" PRIx64 "\n", nav.StateHash());
  return 0;
}
