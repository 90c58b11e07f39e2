#include "nav/routes/driving.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "nav/fields/trace.h"
#include "nav/routes/beeline.h"
#include "nav/routes/posts.h"

namespace flownav::internal {
namespace {

// Steps ahead. Fewer would let the direction waver, and more would not fit in a Post.
constexpr int kLeastSight = 8;
constexpr int kMostSight = 60;

// The route ahead, relative to the node where it starts.
struct Lookout {
  struct Leg {
    Cell step;
    Vec2 to;  // The node that it reaches, and the part of a step that the field is still owed.
    int posts_end;
  };

  absl::InlinedVector<Leg, kMostSight> legs;
  absl::InlinedVector<Post, 6 * kMostSight> posts;
  bool ends = false;     // At a goal node,
  bool at_link = false;  // or at the entry of a link.

  int FirstPostOf(int leg) const { return leg == 0 ? 0 : legs[leg - 1].posts_end; }
};

int SightOf(const Ground& ground, Cell node, const Handling& handling) {
  return handling.acceleration == 0 ? kLeastSight : SightOn(ground.grid().Cost(node), handling);
}

bool LookAhead(FieldReader reader, Cell node, NodeAnswer answer, int sight, Lookout& ahead) {
  WeightCursor weights(reader.field.ground());
  Vec2 owed;
  Cell at = node;
  while (std::ssize(ahead.legs) < sight && !ahead.ends) {
    const Cell step = StepAlong(answer.heading, owed);
    const auto add = [&](Post post) { ahead.posts.push_back(post); };
    ForEachPost(weights, node, at, step, add);
    // Where the cost changes, the route bends with no corner to bend round. Two posts make a gate.
    if (weights.At(at) != weights.At(at + step)) {
      const Cell twice{2 * (at.x - node.x) + step.x, 2 * (at.y - node.y) + step.y};
      for (const int side : {1, -1}) {
        add({static_cast<int8_t>(twice.x - side * step.y),
             static_cast<int8_t>(twice.y + side * step.x), static_cast<int8_t>(side),
             Post::kDearGround});
      }
    }
    at = at + step;
    const std::optional<NodeAnswer> next = reader(at);
    if (!next) return false;
    answer = *next;
    ahead.ends = answer.state != SampleState::kMoving;
    ahead.at_link = answer.arc != nullptr;
    const Vec2 to = ToVec({at.x - node.x, at.y - node.y}) + (ahead.ends ? Vec2{} : owed);
    ahead.legs.push_back({step, to, static_cast<int>(ahead.posts.size())});
  }
  return true;
}

// The last leg that can be seen from the start of leg `first`, with at most `most_posts` on the
// way. Once the route has turned back, its posts can no longer be put in order by their bearing.
int LastLegInView(const Lookout& ahead, int first, int most_posts) {
  const Vec2 start = ToVec(ahead.legs[first].step);
  int last = first;
  while (last + 1 < std::ssize(ahead.legs) && Dot(ToVec(ahead.legs[last + 1].step), start) >= 0 &&
         ahead.legs[last + 1].posts_end - ahead.FirstPostOf(first) <= most_posts) {
    ++last;
  }
  return last;
}

struct Straight {
  Vec2 direction;
  float length;
};
using Straights = absl::InlinedVector<Straight, kMostSight>;

// Goes from post to post, as a string would that is pulled tight.
Straights PullTight(const Lookout& ahead, float margin) {
  Straights straights;
  Vec2 at;
  for (int first = 0; first < std::ssize(ahead.legs); ++first) {
    const int last = LastLegInView(ahead, first, kMostSight);
    const int begin = ahead.FirstPostOf(first);
    const auto posts =
        absl::MakeSpan(ahead.posts).subspan(begin, ahead.legs[last].posts_end - begin);
    const Vec2 to_mark = ahead.legs[last].to - at;
    int touched = -1;
    const Vec2 direction =
        PassPosts(Unit(to_mark), at, ToVec(ahead.legs[first].step), posts, margin, &touched);
    const float length = Dot(touched < 0 ? to_mark : posts[touched].point() - at, direction);
    while (first < last && (touched < 0 || ahead.legs[first].posts_end <= begin + touched)) ++first;
    if (length <= 0) continue;
    straights.push_back({direction, length});
    at = at + direction * length;
  }
  return straights;
}

// Bends that follow each other closely add up, so each is also measured against those after it.
void SlowForBends(const Straights& straights, const Handling& handling, Way& way) {
  float to_bend = 0;
  for (size_t before = 0; before + 1 < straights.size() && to_bend < way.runway; ++before) {
    to_bend += straights[before].length;
    float between = 0;
    for (size_t after = before + 1; after < straights.size();
         between += straights[after++].length) {
      const float runway =
          RunwayOfBend(straights[before].direction, straights[after].direction, between, handling);
      if (to_bend + runway >= way.runway) continue;
      way.runway = to_bend + runway;
      way.least_runway = runway;
    }
  }
}

}  // namespace

int SightOn(float cost, const Handling& handling) {
  if (handling.acceleration == 0) return kLeastSight;
  const float speed = handling.speed / cost;
  const float to_stop = speed * speed / (2 * handling.acceleration);
  return static_cast<int>(std::clamp<float>(1.2f * to_stop + 3, kLeastSight, kMostSight));
}

bool IsOpenAround(const Ground& ground, Cell node, const Handling& handling) {
  const CellRect around = Grown(RectOf(node), SightOf(ground, node, handling));
  return IsBlank(ground, around) && !(ground.arcs() && ground.arcs()->entries().AnyIn(around));
}

std::optional<Way> ReadWayAhead(FieldReader reader, Cell node, const NodeAnswer& answer,
                                const Handling& handling, Way way) {
  Ground& ground = reader.field.ground();
  Lookout ahead;
  if (!LookAhead(reader, node, answer, SightOf(ground, node, handling), ahead)) return std::nullopt;
  if (ahead.at_link) {
    // It drives up to the entry as it would to a waypoint with nothing beyond it.
    way.end = ahead.legs.back().to;
    way.has_end = true;
    way.beyond = kSwing;
  }
  if (ahead.ends && way.has_end) ahead.legs.back().to = way.end;

  const Cell step = ahead.legs.front().step;
  const int last = LastLegInView(ahead, 0, way.posts.size());
  for (int i = 0; i < ahead.legs[last].posts_end; ++i) way.AddPost(ahead.posts[i]);
  way.SetFirstStep(step);
  way.direction = Unit(ahead.legs[last].to);
  way.straight = way.has_end && ahead.ends && !ahead.at_link && last + 1 == std::ssize(ahead.legs);
  way.dearest = std::max(way.weight, ground.WeightAt(node + step) / kDistancePerCell);
  if (handling.acceleration == 0) return way;

  const Straights straights = PullTight(ahead, handling.margin);
  way.runway = 0;
  for (const Straight& straight : straights) way.runway += straight.length;
  // Whatever lies beyond its sight is at least as far off as the crow flies.
  if (!ahead.ends)
    way.runway = std::max(way.runway, way.has_end ? Length(way.end) : way.cost / way.weight);
  way.runway += way.beyond;
  SlowForBends(straights, handling, way);
  return way;
}

float RunwayOfBend(Vec2 from, Vec2 to, float length, const Handling& handling) {
  const float turn = std::max(1 - Dot(from, to), 1e-6f);
  const float radius = kSwing / turn + length / std::sqrt(2 * turn);
  if (handling.turn_rate == 0) return radius / 2;
  const float speed = handling.turn_rate * radius;
  return speed * speed / (2 * handling.acceleration);
}

}  // namespace flownav::internal
