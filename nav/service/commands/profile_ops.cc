// The ops that edit and read the cells of a profile.
#include <limits>

#include "absl/functional/function_ref.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<GridProfile*> FindProfile(Context& context, const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  return &context.world->GetProfile(profile);
}

absl::Status EditCells(Context& context, const Argument& command, JsonWriter& reply,
                       absl::FunctionRef<absl::Status(GridProfile&, CellRect)> edit) {
  FLOWNAV_ASSIGN_OR_RETURN(const Cell first, ReadCell(command["cell"]));
  Cell size = {1, 1};
  if (command["size"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(size, ReadCell(command["size"]));
  }
  FLOWNAV_ASSIGN_OR_RETURN(GridProfile* const profile, FindProfile(context, command));
  FLOWNAV_RETURN_IF_ERROR(edit(*profile, {first.x, first.y, size.x, size.y}));
  reply.Key("revision").Unsigned(profile->revision());
  return absl::OkStatus();
}

absl::StatusOr<float> ReadCostOrBlocked(const Argument& value) {
  return value.is_null() ? std::numeric_limits<float>::infinity() : value.Float();
}

void WriteCostOrBlocked(const GridProfile& profile, Cell cell, JsonWriter& reply) {
  if (profile.IsBlocked(cell)) {
    reply.Null();
  } else {
    reply.Float(profile.GetCost(cell));
  }
}

absl::Status BlockOp(Context& context, const Argument& command, JsonWriter& reply) {
  return EditCells(context, command, reply,
                   [](GridProfile& profile, CellRect rect) { return profile.BlockRect(rect); });
}

absl::Status UnblockOp(Context& context, const Argument& command, JsonWriter& reply) {
  return EditCells(context, command, reply,
                   [](GridProfile& profile, CellRect rect) { return profile.UnblockRect(rect); });
}

absl::Status SetCostOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const float cost, command["cost"].Float());
  return EditCells(context, command, reply, [&](GridProfile& profile, CellRect rect) {
    return profile.SetCostRect(rect, cost);
  });
}

absl::Status WriteCellsOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> costs,
                           command["cost"].List("costs", ReadCostOrBlocked));
  return EditCells(context, command, reply, [&](GridProfile& profile, CellRect rect) {
    return profile.WriteCells(rect, costs);
  });
}

absl::Status ResetMapsOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(GridProfile* const profile, FindProfile(context, command));
  profile->ResetMaps();
  reply.Key("revision").Unsigned(profile->revision());
  return absl::OkStatus();
}

absl::Status CellsOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const GridProfile* const profile, FindProfile(context, command));
  const GridGeometry& grid = profile->grid();
  reply.Key("columns").Integer(grid.columns).Key("rows").Integer(grid.rows);
  reply.Key("origin").Point(grid.origin).Key("cell_size").Float(grid.cell_size);
  reply.Key("revision").Unsigned(profile->revision());
  reply.Key("cost").BeginArray();
  for (int y = 0; y < grid.rows; ++y) {
    for (int x = 0; x < grid.columns; ++x) WriteCostOrBlocked(*profile, {x, y}, reply);
  }
  reply.EndArray();
  return absl::OkStatus();
}

absl::Status CellOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Cell cell, ReadCell(command["cell"]));
  FLOWNAV_ASSIGN_OR_RETURN(const GridProfile* const profile, FindProfile(context, command));
  reply.Key("blocked").Bool(profile->IsBlocked(cell));
  reply.Key("cost").Float(profile->GetCost(cell));
  reply.Key("revision").Unsigned(profile->revision());
  reply.Key("chunk_revision").Unsigned(profile->ChunkRevision(cell));
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ProfileOps() {
  return {
      {"block", {"cell", "size", "profile"}, BlockOp},
      {"unblock", {"cell", "size", "profile"}, UnblockOp},
      {"set_cost", {"cell", "cost", "size", "profile"}, SetCostOp},
      {"write_cells", {"cell", "cost", "size", "profile"}, WriteCellsOp},
      {"reset_maps", {"profile"}, ResetMapsOp},
      {"cells", {"profile"}, CellsOp},
      {"cell", {"cell", "profile"}, CellOp},
  };
}

}  // namespace flownav::service
