// The ops that give blocked cells and obstacles as the shapes that a physics engine takes.
#include <vector>
#include "flownav/physics_export.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/tile_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<CellExportOptions> ReadCellExportOptions(const Argument& command) {
  CellExportOptions options;
  if (command["form"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(const size_t form, command["form"].Choice({"boxes", "outlines"}));
    options.form = form == 0 ? ExportForm::kBoxes : ExportForm::kOutlines;
  }
  if (command["chunks"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.chunks, ReadChunks(command["chunks"]));
  }
  return options;
}

absl::StatusOr<ShapeExportOptions> ReadShapeExportOptions(const Argument& command) {
  ShapeExportOptions options;
  if (command["max_vertices"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(options.max_vertices, command["max_vertices"].Integer(3, INT32_MAX));
  }
  return options;
}

Reply ExportedChunkList(const std::vector<ExportedChunk>& chunks, ExportForm form) {
  Reply list = Reply::array();
  for (const ExportedChunk& chunk : chunks) {
    Reply shapes = Reply::array();
    for (const ExportedBox& box : chunk.boxes) {
      shapes.push_back(Joined(box.cells, {{"box", box.box}, {"material", box.material}}));
    }
    for (const ExportedOutline& outline : chunk.outlines) {
      shapes.push_back(
          {{"points", outline.points}, {"hole", outline.hole}, {"material", outline.material}});
    }
    list.push_back({{"chunk", chunk.chunk},
                    {form == ExportForm::kBoxes ? "boxes" : "outlines", std::move(shapes)}});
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
  return command["ids"].List("ids", [&](const Argument& value) -> absl::StatusOr<ExportedObstacle> {
    FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(value));
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, world.GetObstacle(id));
    FLOWNAV_ASSIGN_OR_RETURN(auto parts, ExportObstacle(obstacle, options));
    return ExportedObstacle{id, obstacle.user, std::move(parts)};
  });
}

absl::Status ExportObstaclesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto obstacles, ExportNamedObstacles(*context.world, command));
  Reply& list = reply["obstacles"] = Reply::array();
  for (const ExportedObstacle& obstacle : obstacles) {
    list.push_back({{"id", obstacle.id}, {"user", obstacle.user}, {"parts", obstacle.parts}});
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ExportOps() {
  using enum Changes;
  return {
      {"export_cells", WithTileLayoutKeys({"profile", "form", "chunks"}), ExportCellsOp, kNothing},
      {"export_tiles", {"name", "form", "chunks"}, ExportTilesOp, kNothing},
      {"export_obstacles", {"ids", "max_vertices"}, ExportObstaclesOp, kNothing},
      {"export_shape",
       {"position", "shape", "rotation", "max_vertices"},
       ExportShapeOp,
       kNothing,
       kNeedsNoWorld},
  };
}

}  // namespace flownav::service
