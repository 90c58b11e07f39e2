// The ops that ask a flow field. Commands hold no handles: each names its field by the whole
// request, and the cache finds it again.
#include <string>
#include <utility>

#include "nav/service/commands/field_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<FlowField> FindField(Context& context, const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request, ReadFieldRequest(*context.world, command));
  return context.world->GetField(request);
}

absl::Status SampleOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  std::vector<FlowSample> samples(points.size());
  FLOWNAV_RETURN_IF_ERROR(field.Sample(points, absl::MakeSpan(samples)));
  reply["samples"] = samples;
  return absl::OkStatus();
}

absl::Status TracePathOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  Reply& paths = reply["paths"] = Reply::array();
  for (const Vec2 point : points) paths.push_back(field.TracePath(point));
  return absl::OkStatus();
}

absl::Status WhichGoalOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  Reply& goals = reply["goals"] = Reply::array();
  for (const Vec2 point : points) goals.push_back(field.GoalReachedFrom(point));
  return absl::OkStatus();
}

absl::Status PrefetchOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t budget, command["budget"].Integer(0, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  reply["ready"] = field.Prefetch(points, static_cast<int>(budget));
  return absl::OkStatus();
}

absl::Status SolveOp(Context& context, const Argument& command, Reply& /*reply*/) {
  const auto read = [&](const Argument& value) -> absl::StatusOr<FieldRequest> {
    FLOWNAV_RETURN_IF_ERROR(value.AllowKeys(WithFieldKeys({})));
    return ReadFieldRequest(*context.world, value);
  };
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<FieldRequest> requests,
                           command["fields"].List("field requests", read));
  std::vector<FlowField> fields;
  for (const FieldRequest& request : requests) {
    absl::StatusOr<FlowField> field = context.world->GetField(request);
    if (!field.ok()) {
      return command["fields"].At(fields.size()).Error(std::string(field.status().message()));
    }
    fields.push_back(*std::move(field));
  }
  return context.world->fields().SolveAll(fields);
}

absl::Status DistancesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  const GridGeometry& grid = context.world->grid();
  reply["columns"] = grid.columns;
  reply["rows"] = grid.rows;
  reply["distance_per_cell"] = kDistancePerCell;
  const std::vector<float> distances = field.ReadDistances();
  reply["distances"] =
      CellList(grid, [&](Cell cell) { return distances[cell.y * grid.columns + cell.x]; });
  return absl::OkStatus();
}

absl::Status GoalCellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FindField(context, command));
  Reply& cells = reply["cells"] = Reply::array();
  for (const GoalCell& goal : field.ReadGoalCells()) {
    cells.push_back({{"cell", goal.cell}, {"distance", goal.distance}});
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> FieldOps() {
  using enum Changes;
  return {
      {"sample", WithFieldKeys({"from"}), SampleOp, kNothing},
      {"trace_path", WithFieldKeys({"from"}), TracePathOp, kNothing},
      {"which_goal", WithFieldKeys({"from"}), WhichGoalOp, kNothing},
      {"prefetch", WithFieldKeys({"from", "budget"}), PrefetchOp, kNothing},
      {"solve", {"fields"}, SolveOp, kNothing},
      {"distances", WithFieldKeys({}), DistancesOp, kNothing},
      {"goal_cells", WithFieldKeys({}), GoalCellsOp, kNothing},
  };
}

}  // namespace flownav::service
