// Walks a unit round a wall, with the core library alone.
#include <flownav/flownav.h>

#include <cstdio>

int main() {
  auto nav = flownav::NavigationManager::Create({.width = 8, .height = 8}).value();
  const flownav::AgentId unit = nav.agents().Add({.position = {1, 1}}).value();
  if (!nav.GetProfile(0).BlockRect({4, 0, 1, 6}).ok()) return 1;
  if (!nav.agents().Move({unit}, flownav::Goal::At({7, 1})).ok()) return 1;
  if (!nav.Step(10).ok()) return 1;

  const flownav::AgentInfo info = nav.agents().Get(unit).value();
  std::printf("The unit is at (%.1f, %.1f)\n", info.options.position.x, info.options.position.y);
  return info.state == flownav::AgentState::kArrived ? 0 : 1;
}
