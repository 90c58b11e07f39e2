// The ops that draw the world.
#include <optional>
#include <string>

#include "nav/service/commands/field_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/picture/encode_png.h"
#include "nav/service/picture/links.h"
#include "nav/service/picture/scene.h"

namespace flownav::service {
namespace {

absl::StatusOr<Layout> ReadLayout(const GridGeometry& grid, const Argument& command) {
  CellRect view = grid.bounds();
  if (command["cell"].present() || command["size"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(const Cell first, ReadCell(command["cell"]));
    FLOWNAV_ASSIGN_OR_RETURN(const Cell size, ReadCell(command["size"]));
    view = {first.x, first.y, size.x, size.y};
  }
  std::optional<float> scale;
  if (command["scale"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(scale, command["scale"].Float());
  }
  return Layout::Create(grid, view, scale);
}

// Returns the field's request, which has no goal when the ground is plain.
absl::StatusOr<FieldRequest> DrawMapOrField(NavigationManager& world, const Argument& command,
                                            Painter& painter) {
  if (command["goal"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request, ReadFieldRequest(world, command));
    FLOWNAV_ASSIGN_OR_RETURN(const FlowField field, world.GetField(request));
    painter.DrawField(world.GetProfile(request.profile), field);
    return request;
  }
  for (const std::string_view key : {"radius", "metric"}) {
    if (command[key].present())
      return command[key].Error("this is for a field, which needs a goal");
  }
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  painter.DrawMap(world.GetProfile(profile));
  return FieldRequest{.profile = profile};
}

absl::Status PictureOp(Context& context, const Argument& command, Reply& reply) {
  NavigationManager& world = *context.world;
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool with_trails, command["trails"].BoolOr(true));
  FLOWNAV_ASSIGN_OR_RETURN(Layout layout, ReadLayout(world.grid(), command));
  if (!command["goal"].present()) layout.DropLegend();

  Painter painter(layout);
  FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request, DrawMapOrField(world, command, painter));
  if (with_trails) DrawTrails(world, context.trails, painter);
  DrawBuildings(world, request.profile, request.goal, painter);
  DrawSensors(world, painter);
  DrawLinks(world, request.profile, painter);
  DrawGoalPoints(request.goal, painter);
  DrawAgents(ReadAgents(world), painter);

  FLOWNAV_ASSIGN_OR_RETURN(const std::string png, EncodePng(painter.canvas()));
  FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(path, png));
  reply["width"] = layout.width;
  reply["height"] = layout.height;
  return absl::OkStatus();
}

absl::Status ClearTrailsOp(Context& context, const Argument& /*command*/, Reply& /*reply*/) {
  context.trails.Clear();
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> PictureOps() {
  using enum Changes;
  return {
      {"picture", WithFieldKeys({"path", "scale", "cell", "size", "trails"}), PictureOp, kNothing},
      {"clear_trails", {}, ClearTrailsOp, kNothing},
  };
}

}  // namespace flownav::service
