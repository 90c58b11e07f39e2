// Calls each of the libraries once, through the public headers alone.
#include <flownav/flownav.h>
#include <flownav/flownav_c.h>
#include <flownav/formats/load_map.h>
#include <flownav/formats/moving_ai.h>
#include <flownav/tbb_executor.h>
#include <flownav/world3d/world3d.h>

#include <iostream>

int main() {
  flownav::TbbExecutor executor(2);
  absl::StatusOr<flownav::NavigationManager> nav =
      flownav::NavigationManager::Create({.width = 3, .height = 2, .executor = &executor});
  const absl::StatusOr<flownav::formats::MovingAiMap> map = flownav::formats::ParseMovingAiMap(
      "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", "game.map");
  if (!nav.ok() || !map.ok() || !ApplyMovingAiMap(*map, nav->GetProfile(0)).ok()) return 1;

  // This links every reader, and so all the libraries that they use.
  if (!absl::IsNotFound(flownav::formats::LoadMap("missing.tmx").status())) return 1;
  if (flownav::World3d(*nav).GroundHeight({1, 1}).value_or(-1) != 0) return 1;
  if (flownav_version() != flownav::kVersion) return 1;

  absl::StatusOr<flownav::FlowField> field =
      nav->GetField({.goal = flownav::Goal::At({2.5f, 0.5f}), .metric = flownav::Metric::kOctile});
  if (!field.ok() || !nav->fields().SolveAll({*field}).ok()) return 1;

  const float cost = field->Sample({0.5f, 0.5f}).cost;
  std::cout << "The way round the wall costs " << cost << '\n';
  return cost == 4 ? 0 : 1;
}
