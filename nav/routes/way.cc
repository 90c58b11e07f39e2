#include "nav/routes/way.h"

#include <algorithm>
#include <cmath>

#include "nav/fields/line.h"
#include "nav/routes/driving.h"
#include "nav/routes/posts.h"

namespace flownav::internal {
namespace {

// Cells within which a straight way is looked for.
constexpr float kFarthestLine = 128;

// A field is flat within a few degrees of an axis, so on open ground the end itself is the better
// mark. It is taken for one if the route points this nearly at it, and is hardly longer.
constexpr float kNearlyAtEnd = 0.97f;
constexpr float kHardlyLonger = 1.01f;

float MarginOf(Post post, float wall_margin) {
  if (post.kind == Post::kBlocked) return wall_margin;
  return post.kind == Post::kDearGround ? 1.f / 16 : 0;
}

// For a unit that can turn on the spot, one step is far enough to look.
void LookOneStep(Way& way, Ground& ground, Cell node, Heading heading) {
  WeightCursor weights(ground);
  const Cell step = heading.sideways > 0 ? heading.forward + heading.side : heading.forward;
  // Between a straight step and a diagonal one, the route may take either.
  const bool either = heading.sideways < Heading::kDiagonal;
  const int forward_side = Cross(ToVec(step), ToVec(heading.forward)) > 0 ? 1 : -1;
  ForEachPost(weights, node, node, step, [&](Post post) {
    if (!(either && post.kind == Post::kCrossing && post.side == forward_side)) way.AddPost(post);
  });
  way.SetFirstStep(step);
  way.dearest = std::max({way.weight, weights.At(node + step) / kDistancePerCell,
                          either ? weights.At(node + heading.forward) / kDistancePerCell : 0});
}

}  // namespace

std::optional<Way> ReadWay(FieldReader reader, Cell node, const NodeAnswer& answer,
                           std::optional<Vec2> end, float beyond, const Handling& handling) {
  Ground& ground = reader.field.ground();
  const float weight = answer.weight / kDistancePerCell;
  bool has_end = end.has_value();
  const Vec2 point = end.value_or(Vec2{});
  // A route that takes a link does not walk to its end, however near that may be.
  if (const Arcs* arcs = has_end ? ground.arcs() : nullptr) {
    const Cell last = node + NodeAtOffset(Limit(point, 2 * kMaxGridSide));
    has_end = !arcs->MayCarry(node, last, answer.distance - reader.field.cells().least_start());
  }
  Way way{.direction = answer.heading.Direction(),
          .end = has_end ? point : Vec2{},
          .cost = (answer.distance - reader.field.cells().least_start()) / kDistancePerCell,
          .weight = weight,
          .dearest = weight,
          .has_end = has_end,
          .exact = has_end,
          .beyond = beyond};
  const float to_end = Length(way.end);
  const bool open = answer.roomy && answer.level;
  const bool next_door = to_end < 2.2f && way.cost < 1.5f * weight;
  way.straight =
      has_end && (next_door || (open && Dot(way.direction, way.end) > kNearlyAtEnd * to_end &&
                                way.cost < weight * (kHardlyLonger * to_end + 1)));
  if (handling.limited() && !IsOpenAround(ground, node, handling)) {
    return ReadWayAhead(reader, node, answer, handling, way);
  }
  if (!open) LookOneStep(way, ground, node, answer.heading);
  if (handling.limited())
    way.runway = (has_end ? std::max(to_end, way.cost / weight - 1) : way.cost / weight) + beyond;
  return way;
}

bool MayLinkBeat(const Ground& ground, Cell node, Vec2 end, float cost) {
  const Arcs* arcs = ground.arcs();
  return arcs != nullptr &&
         arcs->MayBeat(node, RectOf(node + NodeAtOffset(Limit(end, 2 * kMaxGridSide))),
                       double{cost} * kDistancePerCell);
}

Way StraightWay(Ground& ground, Cell node, Vec2 end) {
  Way way{.direction = Unit(end), .end = end, .cost = kInfinity, .has_end = true, .straight = true};
  if (!(std::max(std::abs(end.x), std::abs(end.y)) <= kFarthestLine)) return way;
  // From centre to centre, so that the answer holds until either end leaves its node.
  const Cell span = NodeAtOffset(end);
  const GridPoint center{node.x + 0.5, node.y + 0.5};
  way.cost = static_cast<float>(LineCost(ground, center, {center.x + span.x, center.y + span.y})) /
             kDistancePerCell;
  if (way.cost == kInfinity) return way;

  WeightCursor weights(ground);
  const auto along = [](int own, int other) {
    return std::abs(own) < std::abs(other) ? 0 : std::clamp(own, -1, 1);
  };
  const Cell step{along(span.x, span.y), along(span.y, span.x)};
  way.weight = weights.At(node) / kDistancePerCell;
  way.dearest = std::max(way.weight, weights.At(node + step) / kDistancePerCell);
  if (step != Cell{}) ForEachPost(weights, node, node, step, [&](Post post) { way.AddPost(post); });
  way.SetFirstStep(step);
  return way;
}

// The farthest first, so that a nearer post has the last word.
Vec2 PassPosts(Vec2 want, Vec2 from, Vec2 ahead, absl::Span<const Post> posts, float margin,
               int* touched) {
  ahead = Unit(ahead);
  for (int i = static_cast<int>(posts.size()) - 1; i >= 0; --i) {
    const Vec2 to_post = posts[i].point() - from;
    if (Length(to_post) == 0) continue;
    const auto side = static_cast<float>(posts[i].side);
    const Vec2 tangent = TangentPast(to_post, MarginOf(posts[i], margin), side);
    if (side * (TurnFrom(ahead, want) - TurnFrom(ahead, tangent)) <= 0) continue;
    want = tangent;
    if (touched != nullptr) *touched = i;
  }
  return want;
}

}  // namespace flownav::internal
