// The ops that give blocked cells and obstacles as the shapes that a physics engine takes.
#include <string>
#include <utility>
#include <vector>

#include "flownav/physics_export.h"
#include "nav/levels/streaming/materials.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/tile_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<MaterialOverride> ReadMaterialOverride(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(
      value.AllowKeys({"friction", "restitution", "density", "sensor", "groups"}));
  MaterialOverride changes;
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["friction"], changes.friction));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["restitution"], changes.restitution));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["density"], changes.density));
  if (value["sensor"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(changes.sensor, value["sensor"].Bool());
  }
  if (value["groups"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(changes.groups, ReadGroups(value["groups"]));
  }
  return changes;
}

absl::StatusOr<MaterialResolver> ReadMaterials(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"defaults", "classes"}));
  MaterialResolver materials;
  if (value["defaults"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(const MaterialOverride changes,
                             ReadMaterialOverride(value["defaults"]));
    materials.defaults = internal::Overridden({}, changes);
  }
  if (value["classes"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(const auto classes,
                             value["classes"].Table("materials by class", ReadMaterialOverride));
    materials.classes.insert(classes.begin(), classes.end());
  }
  return materials;
}

absl::StatusOr<CellExportOptions> ReadCellExportOptions(const Argument& command) {
  CellExportOptions options;
  if (command["form"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(const size_t form, command["form"].Choice({"boxes", "outlines"}));
    options.form = form == 0 ? ExportForm::kBoxes : ExportForm::kOutlines;
  }
  if (command["chunks"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.chunks, ReadChunks(command["chunks"]));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["materials"], options.materials, ReadMaterials));
  return options;
}

absl::StatusOr<ShapeExportOptions> ReadShapeExportOptions(const Argument& command) {
  ShapeExportOptions options;
  if (command["max_vertices"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.max_vertices, command["max_vertices"].Integer(3, INT32_MAX));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["materials"], options.materials, ReadMaterials));
  return options;
}

Reply PhysicsReply(const PhysicsMaterial& physics) {
  return {{"friction", physics.friction},
          {"restitution", physics.restitution},
          {"density", physics.density},
          {"sensor", physics.sensor},
          {"groups", physics.groups}};
}

// One of the two lists is empty.
Reply ExportedShapeList(const std::vector<ExportedBox>& boxes,
                        const std::vector<ExportedOutline>& outlines) {
  Reply list = Reply::array();
  const auto add = [&](Reply keys, const auto& shape) {
    keys["material"] = shape.material;
    keys["physics"] = PhysicsReply(shape.physics);
    if (shape.physics.sensor) keys["user"] = shape.user;
    list.push_back(std::move(keys));
  };
  for (const ExportedBox& box : boxes) add(Joined(box.cells, {{"box", box.box}}), box);
  for (const ExportedOutline& outline : outlines) {
    add({{"points", outline.points}, {"hole", outline.hole}}, outline);
  }
  return list;
}

Reply ExportedChunkList(const std::vector<ExportedChunk>& chunks, ExportForm form) {
  const std::string key = form == ExportForm::kBoxes ? "boxes" : "outlines";
  Reply list = Reply::array();
  for (const ExportedChunk& chunk : chunks) {
    list.push_back(
        {{"chunk", chunk.chunk},
         {key, ExportedShapeList(chunk.boxes, chunk.outlines)},
         {"sensor_" + key, ExportedShapeList(chunk.sensor_boxes, chunk.sensor_outlines)}});
  }
  return list;
}

absl::Status ExportCellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(const CellExportOptions options, ReadCellExportOptions(command));
  FLOWNAV_ASSIGN_OR_RETURN(const TileLayout layout, ReadTileLayout(command));
  FLOWNAV_ASSIGN_OR_RETURN(const auto chunks,
                           ExportCells(context.world->GetProfile(profile), options, layout));
  reply["chunks"] = ExportedChunkList(chunks, options.form);
  return absl::OkStatus();
}

absl::Status ExportTilesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const StreamedLayer* const layer, FindTileLayer(context, command));
  FLOWNAV_ASSIGN_OR_RETURN(const CellExportOptions options, ReadCellExportOptions(command));
  FLOWNAV_ASSIGN_OR_RETURN(const auto chunks,
                           ExportTiles(context.world->grid(), layer->tiles, options));
  reply["chunks"] = ExportedChunkList(chunks, options.form);
  return absl::OkStatus();
}

absl::Status ExportShapeOp(Context& /*context*/, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ShapePart placed, ReadPlacedShape(command));
  FLOWNAV_ASSIGN_OR_RETURN(const ShapeExportOptions options, ReadShapeExportOptions(command));
  FLOWNAV_ASSIGN_OR_RETURN(const auto parts,
                           ExportShape(placed.shape, placed.offset, placed.rotation, options));
  reply["parts"] = parts;
  return absl::OkStatus();
}

absl::StatusOr<std::vector<ExportedObstacle>> ExportNamedObstacles(const NavigationManager& world,
                                                                   const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const ShapeExportOptions options, ReadShapeExportOptions(command));
  if (!command["ids"].present()) return ExportObstacles(world, options);
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> ids,
                           ReadObstacleIds(world, command["ids"]));
  return ExportObstaclesById(world, ids, options);
}

absl::Status ExportObstaclesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto obstacles, ExportNamedObstacles(*context.world, command));
  Reply& list = reply["obstacles"] = Reply::array();
  for (const ExportedObstacle& obstacle : obstacles) {
    list.push_back({{"id", obstacle.id},
                    {"user", obstacle.user},
                    {"parts", obstacle.parts},
                    {"physics", PhysicsReply(obstacle.physics)}});
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ExportOps() {
  using enum Changes;
  return {
      {"export_cells", WithTileLayoutKeys({"profile", "form", "chunks", "materials"}),
       ExportCellsOp, kNothing},
      {"export_tiles", {"name", "form", "chunks", "materials"}, ExportTilesOp, kNothing},
      {"export_obstacles", {"ids", "max_vertices", "materials"}, ExportObstaclesOp, kNothing},
      {"export_shape",
       {"position", "shape", "rotation", "max_vertices"},
       ExportShapeOp,
       kNothing,
       kNeedsNoWorld},
  };
}

}  // namespace flownav::service
