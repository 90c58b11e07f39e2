// The ops of fog of war: viewers, and what each team sees.
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

// In the order of Visibility.
constexpr std::array<std::string_view, 3> kVisibilityNames = {"unseen", "explored", "visible"};

absl::StatusOr<ViewerId> ReadViewerId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return ViewerId{static_cast<uint64_t>(id)};
}

absl::Status AddViewerOp(Context& context, const Argument& command, Reply& reply) {
  // With a default for either of these, the viewer would see nothing, or the wrong place.
  FLOWNAV_RETURN_IF_ERROR(ReadPoint(command["position"]).status());
  FLOWNAV_RETURN_IF_ERROR(command["sight_range"].Float().status());
  FLOWNAV_ASSIGN_OR_RETURN(const Viewer viewer, ReadViewerChanges(command, {}));
  FLOWNAV_ASSIGN_OR_RETURN(const ViewerId id, context.world->vision().AddViewer(viewer));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status UpdateViewerOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ViewerId id, ReadViewerId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Viewer before, context.world->vision().GetViewer(id));
  FLOWNAV_ASSIGN_OR_RETURN(const Viewer after, ReadViewerChanges(command, before));
  return context.world->vision().UpdateViewer(id, after);
}

absl::Status RemoveViewerOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ViewerId id, ReadViewerId(command["id"]));
  return context.world->vision().RemoveViewer(id);
}

absl::Status ViewersOp(Context& context, const Argument& /*command*/, Reply& reply) {
  const Vision& vision = context.world->vision();
  Reply& list = reply["viewers"] = Reply::array();
  for (const ViewerId id : vision.ListViewers()) {
    list.push_back(Joined({{"id", id}}, *vision.GetViewer(id)));
  }
  return absl::OkStatus();
}

absl::Status VisionOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t team, ReadTeam(command["team"]));
  Vision& vision = context.world->vision();
  if (command["positions"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["positions"]));
    Reply& states = reply["states"] = Reply::array();
    for (const Vec2 point : points) {
      states.push_back(kVisibilityNames[static_cast<size_t>(vision.At(team, point))]);
    }
    return absl::OkStatus();
  }
  const GridGeometry& grid = context.world->grid();
  std::vector<uint8_t> texels(static_cast<size_t>(grid.columns) * grid.rows);
  FLOWNAV_RETURN_IF_ERROR(vision.Read(team, grid.bounds(), absl::MakeSpan(texels)));
  reply["columns"] = grid.columns;
  reply["rows"] = grid.rows;
  reply["states"] = CellList(grid, [&](Cell cell) -> Reply {
    return kVisibilityNames[texels[static_cast<size_t>(cell.y) * grid.columns + cell.x]];
  });
  return absl::OkStatus();
}

absl::Status SetExploredOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t team, ReadTeam(command["team"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool explored, command["explored"].Bool());
  CellRect rect = context.world->grid().bounds();
  if (command["cell"].present() || command["size"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(rect, ReadCellRect(command));
  }
  return context.world->vision().SetExplored(team, rect, explored);
}

}  // namespace

std::vector<Op> VisionOps() {
  using enum Changes;
  return {
      {"add_viewer", WithViewerKeys({}), AddViewerOp, kNoList},
      {"update_viewer", WithViewerKeys({"id"}), UpdateViewerOp, kNoList},
      {"remove_viewer", {"id"}, RemoveViewerOp, kNoList},
      {"viewers", {}, ViewersOp, kNothing},
      {"vision", {"team", "positions"}, VisionOp, kNothing},
      {"set_explored", {"team", "explored", "cell", "size"}, SetExploredOp, kNoList},
  };
}

}  // namespace flownav::service
