#include <ostream>
#include <string>

#include "absl/strings/str_format.h"
#include "flownav/formats/moving_ai.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/commands/write_values.h"
#include "nav/service/picture/encode_png.h"
#include "nav/service/picture/palette.h"
#include "nav/service/picture/scene.h"
#include "nav/service/program/demo_march.h"
#include "nav/service/program/subcommands.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

// The format has no costs, so roads and marshes become plain ground.
formats::MovingAiMap WallsOf(const GridProfile& profile) {
  formats::MovingAiMap map = {.columns = profile.grid().columns, .rows = profile.grid().rows};
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.columns; ++x)
      map.tiles.push_back(profile.IsBlocked({x, y}) ? '@' : '.');
  }
  return map;
}

absl::Status DrawMarch(NavigationManager& world, const March& march, const Layout& layout,
                       const std::string& path) {
  Painter painter(layout);
  FLOWNAV_ASSIGN_OR_RETURN(const FlowField field, world.GetField(march.field));
  painter.DrawField(world.GetProfile(0), field);
  DrawTrails(world, march.trails, painter);
  painter.DrawLine(march.first_route, 2, palette::kPreview);
  DrawBuildings(world, 0, march.field.goal, painter);
  painter.DrawShape(PlacedShapeOf(march.fortress), palette::kPreview);
  for (const std::vector<AgentInfo>& army : march.moments) DrawAgents(army, painter);
  DrawGoalPoints(march.field.goal, painter);
  FLOWNAV_ASSIGN_OR_RETURN(const std::string png, EncodePng(painter.canvas()));
  return WriteFileAtomically(path, png);
}

void PrintMarchText(NavigationManager& world, const March& march, const std::string& png,
                    std::ostream& out) {
  const auto ticks = static_cast<double>(world.tick());
  out << absl::StrFormat("map              the demo map, %dx%d\n", world.grid().columns,
                         world.grid().rows);
  out << absl::StrFormat("army             %d infantry and tanks\n", world.agents().size());
  out << absl::StrFormat("fortress         goes up in their way after %.0f s\n",
                         static_cast<float>(march.fortress_tick) * kDemoTickSeconds);
  out << absl::StrFormat("arrived          %d, after %.0f s\n", march.arrived,
                         ticks * kDemoTickSeconds);
  out << absl::StrFormat("ticks            %d, at %.3f ms each\n", world.tick(),
                         march.milliseconds / ticks);
  out << "state hash       " << HashText(world.StateHash()) << '\n';
  out << "picture          " << png << '\n';
}

void PrintMarchJson(NavigationManager& world, const March& march, const std::string& png,
                    std::ostream& out) {
  out << ReplyText({{"columns", world.grid().columns},
                    {"rows", world.grid().rows},
                    {"agents", world.agents().size()},
                    {"arrived", march.arrived},
                    {"tick", world.tick()},
                    {"milliseconds", static_cast<float>(march.milliseconds)},
                    {"hash", HashText(world.StateHash())},
                    {"png", png}})
      << '\n';
}

}  // namespace

absl::Status DemoSubcommand(const DemoOptions& options, const Console& console) {
  FLOWNAV_ASSIGN_OR_RETURN(DemoMap map, MakeDemoMap());
  FLOWNAV_ASSIGN_OR_RETURN(const Layout layout,
                           Layout::Create(map.world.grid(), options.report.scale));
  if (options.save_map) {
    FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(
        *options.save_map, formats::FormatMovingAiMap(WallsOf(map.world.GetProfile(0)))));
  }
  FLOWNAV_ASSIGN_OR_RETURN(const March march, RunMarch(map));
  const std::string png = options.report.png.value_or("demo.png");
  FLOWNAV_RETURN_IF_ERROR(DrawMarch(map.world, march, layout, png));
  (options.report.json ? PrintMarchJson : PrintMarchText)(map.world, march, png, console.out);
  return absl::OkStatus();
}

}  // namespace flownav::service
