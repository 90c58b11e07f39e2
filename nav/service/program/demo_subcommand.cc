#include "flownav/formats/moving_ai.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/program/demo_map.h"
#include "nav/service/program/subcommands.h"
#include "profiles/formats/status_macros.h"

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

}  // namespace

absl::Status DemoSubcommand(const DemoOptions& options, const Console& console) {
  FLOWNAV_ASSIGN_OR_RETURN(DemoMap map, MakeDemoMap());
  if (options.save_map) {
    FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(
        *options.save_map, formats::FormatMovingAiMap(WallsOf(map.world.GetProfile(0)))));
  }
  FieldQuestion attack = {.starts = map.rally_points};
  attack.request.goal = Goal::RimOf(map.halls.front());
  FLOWNAV_ASSIGN_OR_RETURN(const FieldStudy study, StudyField(map.world, attack));
  return ReportField("the demo map", map.world, study, options.report, console.out);
}

}  // namespace flownav::service
