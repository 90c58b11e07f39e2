// The ops that edit and read the cells of a profile.
#include <limits>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/service/commands/edit_values.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<GridProfile*> FindProfile(Context& context, const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  return &context.world->GetProfile(profile);
}

absl::Status EditCells(Context& context, const Argument& command, Reply& reply,
                       absl::FunctionRef<absl::Status(GridProfile&, CellRect)> edit) {
  FLOWNAV_ASSIGN_OR_RETURN(const CellRect rect, ReadCellRect(command));
  FLOWNAV_ASSIGN_OR_RETURN(GridProfile* const profile, FindProfile(context, command));
  FLOWNAV_RETURN_IF_ERROR(edit(*profile, rect));
  reply["revision"] = profile->revision();
  return absl::OkStatus();
}

absl::StatusOr<float> ReadCostOrBlocked(const Argument& value) {
  return value.is_null() ? std::numeric_limits<float>::infinity() : value.Float();
}

absl::Status BlockOp(Context& context, const Argument& command, Reply& reply) {
  return EditCells(context, command, reply,
                   [](GridProfile& profile, CellRect rect) { return profile.BlockRect(rect); });
}

absl::Status UnblockOp(Context& context, const Argument& command, Reply& reply) {
  return EditCells(context, command, reply,
                   [](GridProfile& profile, CellRect rect) { return profile.UnblockRect(rect); });
}

absl::Status SetCostOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const float cost, command["cost"].Float());
  return EditCells(context, command, reply, [&](GridProfile& profile, CellRect rect) {
    return profile.SetCostRect(rect, cost);
  });
}

absl::Status SetSeeThroughOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const bool see_through, command["see_through"].Bool());
  return EditCells(context, command, reply, [&](GridProfile& profile, CellRect rect) {
    return profile.SetSeeThroughRect(rect, see_through);
  });
}

absl::Status WriteCellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> costs,
                           command["cost"].List("costs", ReadCostOrBlocked));
  return EditCells(context, command, reply, [&](GridProfile& profile, CellRect rect) {
    return profile.WriteCells(rect, costs);
  });
}

absl::Status EditOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Edit> edits, command["edits"].List("edits", ReadEdit));
  FLOWNAV_ASSIGN_OR_RETURN(const bool with_undo, command["undo"].BoolOr(true));
  FLOWNAV_ASSIGN_OR_RETURN(GridProfile* const profile, FindProfile(context, command));
  if (with_undo) {
    FLOWNAV_ASSIGN_OR_RETURN(const auto undo, profile->Transact(edits));
    reply["undo"] = undo;
  } else {
    FLOWNAV_RETURN_IF_ERROR(profile->Apply(edits));
  }
  reply["revision"] = profile->revision();
  return absl::OkStatus();
}

absl::Status SetProfileViewOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  if (!command["base"].present()) return command["base"].Expected("a profile, or null for none");
  std::optional<ProfileView> view;
  if (command["base"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(view.emplace().base, ReadProfile(command["base"]));
    FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["without"], view->without, ReadGroupMask));
  }
  FLOWNAV_RETURN_IF_ERROR(context.world->SetProfileView(profile, view));
  reply["revision"] = context.world->GetProfile(profile).revision();
  return absl::OkStatus();
}

absl::Status ProfileViewOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  if (const std::optional<ProfileView> view = context.world->GetProfileView(profile)) {
    reply["base"] = view->base;
    reply["without"] = view->without;
  } else {
    reply["base"] = nullptr;
    reply["without"] = 0;
  }
  return absl::OkStatus();
}

absl::Status ResetMapsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(GridProfile* const profile, FindProfile(context, command));
  profile->ResetMaps();
  reply["revision"] = profile->revision();
  return absl::OkStatus();
}

absl::Status CellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const GridProfile* const profile, FindProfile(context, command));
  const GridGeometry& grid = profile->grid();
  reply["columns"] = grid.columns;
  reply["rows"] = grid.rows;
  reply["origin"] = grid.origin;
  reply["cell_size"] = grid.cell_size;
  reply["revision"] = profile->revision();
  reply["cost"] = CellList(grid, [&](Cell cell) {
    return profile->IsBlocked(cell) ? std::numeric_limits<float>::infinity()
                                    : profile->GetCost(cell);
  });
  return absl::OkStatus();
}

absl::Status CellOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Cell cell, ReadCell(command["cell"]));
  FLOWNAV_ASSIGN_OR_RETURN(const GridProfile* const profile, FindProfile(context, command));
  reply["blocked"] = profile->IsBlocked(cell);
  reply["cost"] = profile->GetCost(cell);
  reply["revision"] = profile->revision();
  reply["chunk_revision"] = profile->ChunkRevisionAt(cell);
  reply["opaque"] = profile->IsOpaque(cell);
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ProfileOps() {
  using enum Changes;
  return {
      {"block", {"cell", "size", "profile"}, BlockOp, kNoList},
      {"unblock", {"cell", "size", "profile"}, UnblockOp, kNoList},
      {"set_cost", {"cell", "cost", "size", "profile"}, SetCostOp, kNoList},
      {"set_see_through", {"cell", "see_through", "size", "profile"}, SetSeeThroughOp, kNoList},
      {"write_cells", {"cell", "cost", "size", "profile"}, WriteCellsOp, kNoList},
      {"edit", {"edits", "profile", "undo"}, EditOp, kNoList},
      {"set_profile_view", {"profile", "base", "without"}, SetProfileViewOp, kNoList},
      {"profile_view", {"profile"}, ProfileViewOp, kNothing},
      {"reset_maps", {"profile"}, ResetMapsOp, kNoList},
      {"cells", {"profile"}, CellsOp, kNothing},
      {"cell", {"cell", "profile"}, CellOp, kNothing},
  };
}

}  // namespace flownav::service
