#include <string>
#include "nav/service/commands/write_file.h"
#include "nav/service/picture/encode_png.h"
#include "nav/service/picture/scene.h"
#include "nav/service/program/map_report.h"
#include "nav/service/program/subcommands.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

absl::Status WriteMapPicture(NavigationManager& world, const InfoOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(Layout layout, Layout::Create(world.grid(), options.report.scale));
  layout.DropLegend();
  Painter painter(layout);
  painter.DrawMap(world.GetProfile(options.profile));
  DrawBuildings(world, options.profile, {}, painter);
  FLOWNAV_ASSIGN_OR_RETURN(const std::string png, EncodePng(painter.canvas()));
  return WriteFileAtomically(*options.report.png, png);
}

}  // namespace

absl::Status InfoSubcommand(const InfoOptions& options, const Console& console) {
  FLOWNAV_RETURN_IF_ERROR(RefusePictureOverMap(options.map, options.report.png));
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, OpenMap(options.map, console));
  WarnOfProfileWithoutRules(map, options.profile, console);
  if (options.report.png) FLOWNAV_RETURN_IF_ERROR(WriteMapPicture(map.world, options));
  if (options.report.json) {
    PrintMapJson(options.map.path, map, console.out);
  } else {
    PrintMapText(options.map.path, map, options.all_objects, console.out);
  }
  return absl::OkStatus();
}

}  // namespace flownav::service
