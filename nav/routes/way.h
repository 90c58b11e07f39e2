// The way on from one node: all that a unit needs to follow a route for as long as it stays there.
//
// A field gives directions from the centres of nodes, and a unit is seldom on a centre. So a way
// also has posts: the corners ahead that the route passes, each on a known side. A unit that keeps
// its margin from them can never meet a corner head on, wherever it stands in the node.
//
// Lengths are in cells, and points are offsets from the centre of the node.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "nav/fields/field.h"
#include "nav/routes/priced_field.h"
#include "nav/routes/vec.h"

namespace flownav::internal {

// Ground that costs this many times as much as the route's is worth keeping off.
inline constexpr float kDearer = 1.2f;

struct Post {
  enum Kind : uint8_t {
    kBlocked,
    kDearGround,
    kCrossing,  // A diagonal step goes through this very point, so it takes no margin.
  };

  int8_t twice_x = 0;
  int8_t twice_y = 0;
  int8_t side = 0;  // 1 on the right of the route, and -1 on the left.
  Kind kind = kBlocked;

  Vec2 point() const { return ToVec({twice_x, twice_y}) * 0.5f; }
};

// What a route must know of the unit that follows it, in cells and seconds.
struct Handling {
  float speed = 0;         // On ground of cost 1.
  float acceleration = 0;  // These two are 0 for no limit.
  float turn_rate = 0;
  float margin = 0;  // How far its centre stays from blocked nodes.

  bool limited() const { return acceleration + turn_rate > 0; }
};

struct Way {
  Vec2 direction = {};    // A unit vector, or zero on a goal node.
  Vec2 end = {};          // Of the journey, if `has_end`.
  float cost = 0;         // What is left of the route.
  float weight = 1;       // The cost of a cell of it here.
  float toll = 0;         // What traffic adds to the cost,
  float toll_weight = 0;  // and to that of a cell here.
  float dearest = 1;      // The greatest cost of the ground that the route steps on from here.
  bool has_end = false;
  bool exact = false;     // `end` is a point that was asked for, and not just any in the goal.
  bool straight = false;  // It leads straight to `end`, which is a better mark than `direction`.
  bool in_goal = false;
  bool plugged = false;  // It leads through units who will not give way.
  int8_t ahead_x = 0;    // The first step.
  int8_t ahead_y = 0;
  uint8_t post_count = 0;
  std::array<Post, 6> posts = {};  // Nearest first.
  // A unit with an acceleration must go slowly enough to stop within `runway`, less what it has
  // gone past the centre, or else within `least_runway`. That is how it slows for bends.
  float runway = kInfinity;
  float least_runway = 0;
  float beyond = 0;  // Above 0 if `end` is only a waypoint: at least how far the journey goes on.
  int part = -1;     // Of the goal, on a goal node.
  const Arc* arc = nullptr;  // If it leads on by a link from this very node.

  void SetFirstStep(Cell step) {
    ahead_x = static_cast<int8_t>(step.x);
    ahead_y = static_cast<int8_t>(step.y);
  }
  void AddPost(Post post) {
    if (post_count < posts.size()) posts[post_count++] = post;
  }
};

// A place on a route, and the way on from it.
struct Signpost {
  Vec2 at;
  Vec2 direction;
};

// Reads a field either by solving it as needed, or only as far as it is solved already. Any number
// of threads may do the latter at once.
struct FieldReader {
  Field& field;
  bool solves = false;
  float most = kInfinity;  // A node that is farther from the goal than this counts as unreachable.
  PricedField* priced = nullptr;  // With one, it reads that, and only open nodes.

  std::optional<NodeAnswer> operator()(Cell node) const {
    std::optional<NodeAnswer> answer;
    if (priced != nullptr) {
      answer = solves ? priced->Ask(field, node, most) : priced->Peek(field, node);
    } else {
      answer = solves ? field.Ask(node, most) : field.Peek(node);
    }
    if (answer && answer->distance > most) answer->state = SampleState::kUnreachable;
    return answer;
  }
};

// The way on from `node`, of which the field says `answer`: kMoving. `end` is where the route ends,
// if that is known. Nothing if the reader would have to solve, and may not.
std::optional<Way> ReadWay(FieldReader reader, Cell node, const NodeAnswer& answer,
                           std::optional<Vec2> end, float beyond, const Handling& handling);

// Whether a link could cost less than a straight line of `cost` to `end`, an offset from `node`.
bool MayLinkBeat(const Ground& ground, Cell node, Vec2 end, float cost);

// The step from a node to the one that holds the point at `offset` from its centre.
inline Cell NodeAtOffset(Vec2 offset) { return CellUnder(offset + Vec2{0.5f, 0.5f}); }

// The way along a straight line from the open `node` to `end`. Its cost is infinite if a wall is
// in the way, or if the end is so far off that looking would take long.
Way StraightWay(Ground& ground, Cell node, Vec2 end);

// Whether a straight way keeps to ground that is about as cheap as where it starts.
inline bool IsLevel(const Way& way) {
  return way.cost <= kDearer * way.weight * (Length(way.end) + 1);
}

// Turns the unit vector `want` as little as it takes to pass each post from `from`. `ahead` is the
// way that the route sets off. Sets `touched` to the index of the post that decided, if one did.
Vec2 PassPosts(Vec2 want, Vec2 from, Vec2 ahead, absl::Span<const Post> posts, float margin,
               int* touched = nullptr);

// The same for the posts of a way.
inline Vec2 PassPosts(Vec2 want, Vec2 from, const Way& way, float margin) {
  if (way.post_count == 0) return want;
  return PassPosts(want, from, ToVec({way.ahead_x, way.ahead_y}),
                   {way.posts.data(), way.post_count}, margin);
}

}  // namespace flownav::internal
