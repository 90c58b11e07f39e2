// The ops of plane geometry. Only the one that gives cells needs a world.
#include "flownav/collision.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status PushCircleOutOfBoxOp(Context& /*context*/, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 center, ReadPoint(command["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float radius, command["radius"].Float());
  if (radius < 0) return command["radius"].Expected("a number of 0 or more");
  FLOWNAV_ASSIGN_OR_RETURN(const Box box, ReadBox(command["box"]));
  reply["position"] = PushCircleOutOfBox(center, radius, box);
  return absl::OkStatus();
}

absl::Status SegmentHitsBoxOp(Context& /*context*/, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 from, ReadPoint(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 to, ReadPoint(command["to"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Box box, ReadBox(command["box"]));
  reply["hit"] = SegmentHitsBox(from, to, box);
  return absl::OkStatus();
}

absl::Status RotatePointOp(Context& /*context*/, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 point, ReadPoint(command["position"]));
  FLOWNAV_ASSIGN_OR_RETURN(const float angle, command["rotation"].Float());
  reply["position"] = Rotated(point, angle);
  return absl::OkStatus();
}

absl::Status ShapeBoundsOp(Context& /*context*/, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ShapePart placed, ReadPlacedShape(command));
  FLOWNAV_ASSIGN_OR_RETURN(const Box bounds,
                           BoundsOf(placed.shape, placed.offset, placed.rotation));
  reply["bounds"] = bounds;
  return absl::OkStatus();
}

absl::Status ShapeCellsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ShapePart placed, ReadPlacedShape(command));
  FLOWNAV_ASSIGN_OR_RETURN(const auto runs, CellsCoveredBy(context.world->grid(), placed.shape,
                                                           placed.offset, placed.rotation));
  reply["runs"] = runs;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> GeometryOps() {
  using enum Changes;
  return {
      {"push_circle_out_of_box",
       {"position", "radius", "box"},
       PushCircleOutOfBoxOp,
       kNothing,
       kNeedsNoWorld},
      {"segment_hits_box", {"from", "to", "box"}, SegmentHitsBoxOp, kNothing, kNeedsNoWorld},
      {"rotate_point", {"position", "rotation"}, RotatePointOp, kNothing, kNeedsNoWorld},
      {"shape_bounds", {"position", "shape", "rotation"}, ShapeBoundsOp, kNothing, kNeedsNoWorld},
      {"shape_cells", {"position", "shape", "rotation"}, ShapeCellsOp, kNothing},
  };
}

}  // namespace flownav::service
