#include "profiles/footprints/flatten.h"

#include <cmath>
#include <numbers>
#include <variant>

#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/plane.h"
#include "profiles/status_macros.h"

namespace flownav::internal {
namespace {

void AddFlatParts(const Shape& shape, const Frame& frame, double rotation,
                  std::vector<ShapePart>& parts) {
  const auto* compound = std::get_if<Compound>(&shape);
  if (compound == nullptr) {
    parts.push_back({shape, Narrow(frame.origin), Narrow(rotation)});
    return;
  }
  for (const ShapePart& part : compound->parts) {
    AddFlatParts(part.shape, frame.Inner(part.offset, part.rotation),
                 std::remainder(rotation + part.rotation, 2 * std::numbers::pi), parts);
  }
}

}  // namespace

absl::StatusOr<std::vector<ShapePart>> Flatten(const Shape& shape, Vec2 position, float rotation,
                                               Vec2 offset) {
  FLOWNAV_RETURN_IF_ERROR(CheckPlacedShape("the shape", shape, position, rotation, offset));
  std::vector<ShapePart> parts;
  AddFlatParts(shape, Frame::At(position, rotation, offset), rotation, parts);
  return parts;
}

}  // namespace flownav::internal
