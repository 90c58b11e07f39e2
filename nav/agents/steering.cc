#include "nav/agents/steering.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flownav::internal {
namespace {

constexpr int kTurnsInCircle = 24;
constexpr Vec2 kTurn = {0.96592583f, 0.25881905f};

}  // namespace

void Neighbourhood::Gather(const Bins& bins, absl::Span<const Body> bodies, uint32_t place,
                           Vec2 position) {
  const Body& self = bodies[place];
  Bins::Found found;
  count_ = bins.FindNear({position, self.radius}, place, found);
  if (count_ > kMostNeighbours) {
    // In a heap all gaps tie. Each then takes those beside it in the order, so no few take it all.
    std::array<std::tuple<float, uint32_t, uint32_t>, found.size()> ranked;
    for (uint32_t i = 0; i < count_; ++i) {
      const Disc& disc = bins.disc(found[i]);
      const uint32_t apart = std::max(found[i], place) - std::min(found[i], place);
      ranked[i] = {Length(disc.center - position) - disc.radius, apart, found[i]};
    }
    std::partial_sort(ranked.begin(), ranked.begin() + kMostNeighbours, ranked.begin() + count_);
    count_ = kMostNeighbours;
    for (uint32_t i = 0; i < count_; ++i) found[i] = std::get<2>(ranked[i]);
  }
  for (uint32_t i = 0; i < count_; ++i) {
    const Body& other = bodies[found[i]];
    const Vec2 offset = other.position - position;
    all_[i] = {
        &other, found[i], Length(offset), offset, self.radius + other.radius, ShareOf(self, other)};
  }
}

// To the side that they are not on, and dead ahead to the right. Always keeping right makes two
// streams cross each other to get there.
Vec2 Steering::Sidestep(Vec2 want) const {
  float dodge = 0;
  for (const Neighbour& other : near_) {
    float against = -Dot(want, other.body->want);
    if (other.body->speed < 0.9f * body_.speed && other.body->stance == Stance::kMoving) {
      against = std::max(against, 1 - other.body->speed / body_.speed);
    }
    if (against <= 0 || other.body->slot == body_.target) continue;
    const float ahead = Dot(other.offset, want);
    const float beside = Dot(other.offset, Right(want));
    const bool in_way =
        static_cast<int>(ahead > 0) & static_cast<int>(std::abs(beside) < other.reach);
    dodge += std::copysign(against * (1 - ahead / (kLook * other.reach)), 0 - beside) *
             static_cast<float>(in_way);
  }
  if (dodge == 0) return want;
  return Unit(want + Right(want) * std::clamp(kDodge * dodge, -kSharpestDodge, kSharpestDodge));
}

bool Steering::IsClear(Vec2 way, float room) const {
  return std::none_of(near_.begin(), near_.end(), [&](const Neighbour& other) {
    if (!IsObstacle(other)) return false;
    const float ahead = Dot(other.offset, way);
    const Vec2 miss = other.offset - way * std::min(ahead, room);
    return ahead > 0 && Dot(miss, miss) < other.reach * other.reach;
  });
}

int Steering::TurnUntilClear(Vec2& way, int side, float room) const {
  int turns = 0;
  for (; turns < kTurnsInCircle && !IsClear(way, room); ++turns) {
    way = Turned(way, {kTurn.x, kTurn.y * static_cast<float>(side)});
  }
  return turns;
}

// A detour keeps a hand on the nearest obstacle until the way is clear from a better place than
// where it began. Leaving as soon as the way looks clear would lead back into every bay.
Vec2 Steering::ChooseWay(const Aim& aim, Helm& helm) const {
  Vec2 way = Sidestep(aim.want);
  const Neighbour* nearest = nullptr;
  for (const Neighbour& other : near_) {
    if (!IsObstacle(other)) continue;
    if (nearest == nullptr || other.distance - other.reach < nearest->distance - nearest->reach) {
      nearest = &other;
    }
  }
  if (nearest == nullptr || (IsClear(way, aim.room) && (helm.side == 0 || aim.cost < helm.hit))) {
    helm.side = 0;
    return way;
  }
  if (helm.side == 0) {
    Vec2 right = way;
    Vec2 left = way;
    helm.side = TurnUntilClear(right, 1, aim.room) <= TurnUntilClear(left, -1, aim.room) ? 1 : -1;
    helm.hit = aim.cost;
    return helm.side > 0 ? right : left;
  }
  way = Unit(nearest->offset);
  return TurnUntilClear(way, helm.side, kInfinity) < kTurnsInCircle ? way : Vec2{};
}

Vec2 Steering::MakeWay(bool herded) const {
  Vec2 aside;
  for (const Neighbour& other : near_) {
    const Body& mover = *other.body;
    if (mover.stance != Stance::kMoving || other.share == 0) continue;
    const float beside = -Dot(other.offset, Right(mover.want));
    if (Dot(other.offset, mover.want) >= 0 || std::abs(beside) >= other.reach) continue;
    if (mover.order != body_.order) {
      aside = aside + Right(mover.want) * (beside > 0 ? 1.f : -1.f);
    } else if (herded) {
      aside = aside + mover.want * (1 / kAside);
    }
  }
  return Limit(aside, herded ? 1 / kAside : 1);
}

Vec2 Steering::Drive(Vec2 wanted, float room, float dt, Helm& helm) const {
  if (agent_.acceleration == 0 && agent_.turn_rate == 0) return wanted;
  const float change = agent_.acceleration * dt;
  if (change > 0 && room < kInfinity) {
    // The speed from which whole steps of braking come to rest in `room`.
    const double stoppable = std::sqrt(2.0 * agent_.acceleration * room + 0.25 * change * change);
    wanted = Limit(wanted, static_cast<float>(stoppable - 0.5 * change));
  }
  if (agent_.turn_rate == 0) return helm.drive + Limit(wanted - helm.drive, change);

  const Vec2 way = wanted == Vec2{} ? helm.heading : Unit(wanted);
  const Vec2 most = UnitAt(std::min(agent_.turn_rate * dt, kPi));
  const float across = Dot(way, Right(helm.heading));
  const bool within = Dot(way, helm.heading) > 0 && most.x > 0 ? std::abs(across) <= most.y
                                                               : Dot(way, helm.heading) >= most.x;
  helm.heading = within ? way : Unit(Turned(helm.heading, {most.x, across < 0 ? -most.y : most.y}));
  // It slows as it points away, and enough that its goal is never inside its turning circle.
  const float facing = std::max(0.f, Dot(way, helm.heading));
  float speed = Length(wanted) * facing * facing;
  const float off = std::abs(Dot(way, Right(helm.heading)));
  if (2 * off * speed > agent_.turn_rate * room) speed = agent_.turn_rate * room / (2 * off);
  const float was = Length(helm.drive);
  return helm.heading * (change > 0 ? std::clamp(speed, was - change, was + change) : speed);
}

// A mover never walks into a mover of higher rank, nor an idler into anyone. This is what keeps
// pressure out of a queue.
Vec2 Steering::Brake(Vec2 move, float dt) const {
  const Vec2 wanted = move;
  const bool idle = body_.stance != Stance::kMoving;
  for (const Neighbour& other : near_) {
    const Body& body = *other.body;
    const int heed = static_cast<int>(idle) | static_cast<int>(IsObstacle(other)) |
                     (static_cast<int>(body.stance == Stance::kMoving) &
                      static_cast<int>(body.rank < body_.rank));
    const Vec2 toward = other.offset * (1 / (other.distance + 1e-20f));
    const float allowed = Positive(other.distance - other.reach + Dot(body.velocity, toward) * dt);
    move = move - toward * (static_cast<float>(heed) * Positive(Dot(move, toward) - allowed));
  }
  return Dot(move, move) > Dot(wanted, wanted) ? Limit(move, Length(wanted)) : move;
}

}  // namespace flownav::internal
