#include "nav/agents/steering.h"

#include <algorithm>
#include <cmath>

namespace flownav::internal {
namespace {

constexpr int kTurnsInCircle = 24;
constexpr Vec2 kTurn = {0.96592583f, 0.25881905f};

}  // namespace

// To the side that they are not on, and dead ahead to the right. Always keeping right makes two
// streams cross each other to get there.
Vec2 Steering::Sidestep(Vec2 want) const {
  if (near_.mates() && near_.alike()) return want;
  Quad dodges = Four(0);
  for (const Neighbourhood::Block& block : near_.blocks()) {
    const auto body = [&](int i) -> const Body& { return near_.BodyOf(block, i); };
    const Points wants = PointsOf([&](int i) { return &body(i).want; });
    Quad against = wants.x * Four(-want.x) - wants.y * Four(want.y);
    for (int i = 0; i < 4 && !near_.alike(); ++i) {
      if (body(i).stance == Stance::kMoving && body(i).speed < kSlower * body_.speed) {
        against[i] = std::max<float>(against[i], 1 - body(i).speed / body_.speed);
      }
      if (body(i).slot == body_.target) against[i] = 0;
    }
    const Quad ahead = block.x * Four(want.x) + block.y * Four(want.y);
    const Quad beside = block.y * Four(want.x) - block.x * Four(want.y);
    const Quad reach = block.contacts.reach;
    Quad urge = WhereLess(Four(0), against, against - against * ahead / (reach * Four(kLook)));
    urge = WhereLess(beside * beside, reach * reach, WhereLess(Four(0), ahead, urge));
    dodges = dodges + urge - WhereLess(Four(0), beside, urge + urge);
  }
  const float dodge = Sum(dodges);

  if (dodge == 0) return want;
  return Unit(want + Right(want) * std::clamp(kDodge * dodge, -kSharpestDodge, kSharpestDodge));
}

bool Steering::IsClear(Vec2 way, float room) const {
  bool clear = true;
  ForEachBit(near_.obstacles(), [&](int i) {
    const Neighbour other = near_[i];
    const float ahead = Dot(other.offset, way);
    const Vec2 miss = other.offset - way * std::min(ahead, room);
    clear &= ahead <= 0 || Dot(miss, miss) >= other.reach * other.reach;
  });
  return clear;
}

int Steering::TurnUntilClear(Vec2& way, int side, float room) const {
  int turns = 0;
  for (; turns < kTurnsInCircle && !IsClear(way, room); ++turns) {
    way = Turned(way, {kTurn.x, kTurn.y * static_cast<float>(side)});
  }
  return turns;
}

// Two who go opposite ways along one obstacle would block each other for good. One that has met a
// wall knows better; otherwise rank decides.
void Steering::AgreeOnSide(Helm& helm) const {
  for (uint32_t i = 0; i < near_.size(); ++i) {
    const Neighbour other = near_[i];
    if (other.body.side * helm.side >= 0) continue;
    const bool in_way = Dot(other.offset, Right(body_.want)) * helm.side > 0 || helm.rebuffed;
    const bool defers = other.body.rebuffed == helm.rebuffed
                            ? other.body.rank < body_.rank && in_way
                            : other.body.rebuffed;
    if (!defers) continue;
    helm.side = other.body.side > 0 ? 1 : -1;
    helm.rebuffed = other.body.rebuffed;
    return;
  }
}

// A detour keeps a hand on the nearest obstacle until the way is clear from a better place than
// where it began. Leaving as soon as the way looks clear would lead back into every bay.
Vec2 Steering::ChooseWay(const Aim& aim, Helm& helm) const {
  Vec2 way = Sidestep(aim.want);
  if (helm.side == 0 && near_.obstacles() == 0) return way;

  if ((helm.side == 0 || aim.cost < helm.hit) && IsClear(way, aim.room)) {
    helm.side = 0;
    helm.rebuffed = false;
    return way;
  }
  if (near_.obstacles() == 0) {
    // Jostled off. If it comes back soon, it goes on the same way round.
    helm.side = static_cast<int8_t>(helm.side > 0 ? helm.side - 1 : helm.side + 1);
    helm.rebuffed &= helm.side != 0;
    return way;
  }
  if (helm.side == 0) {
    Vec2 right = way;
    Vec2 left = way;
    const bool to_right = TurnUntilClear(right, 1, aim.room) <= TurnUntilClear(left, -1, aim.room);
    helm.side = to_right ? kSideMemory : -kSideMemory;
    helm.hit = aim.cost;
    return to_right ? right : left;
  }
  AgreeOnSide(helm);
  const int side = helm.side > 0 ? 1 : -1;
  helm.side = static_cast<int8_t>(side * kSideMemory);
  float least_gap = kInfinity;
  ForEachBit(near_.obstacles(), [&](int i) {
    const Neighbour other = near_[i];
    if (other.distance - other.reach >= least_gap) return;
    least_gap = other.distance - other.reach;
    way = Unit(other.offset);
  });
  return TurnUntilClear(way, side, kInfinity) < kTurnsInCircle ? way : Vec2{};
}

Vec2 Steering::MakeWay(bool herded) const {
  Vec2 aside;
  for (uint32_t i = 0; i < near_.size(); ++i) {
    const Neighbour other = near_[i];
    const Body& mover = other.body;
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
  const float change = agent_.acceleration * dt;
  if (change > 0 && room < kInfinity) {
    // The speed from which whole steps of braking come to rest in `room`.
    const double twice = 2.0 * agent_.acceleration * room;
    const double half = 0.5 * change;
    wanted = Limit(wanted, static_cast<float>(twice / (std::sqrt(twice + half * half) + half)));
  }
  if (agent_.turn_rate == 0) return helm.drive + Limit(wanted - helm.drive, change);

  const Vec2 way = Unit(wanted) == Vec2{} ? helm.heading : Unit(wanted);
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
  const uint32_t heeded =
      body_.stance == Stance::kMoving ? near_.superiors() | near_.obstacles() : near_.everyone();
  if (heeded == 0) return move;
  struct Bound {
    Quad x, y, allowed;
  };
  std::array<Bound, kMostBlocks> bounds;
  for (size_t at = 0; at < near_.blocks().size(); ++at) {
    const Neighbourhood::Block& block = near_.blocks()[at];
    const Quad inverse = Four(1) / (block.distance + Four(1e-20f));
    const Quad x = block.x * inverse;
    const Quad y = block.y * inverse;
    const Points speeds = PointsOf([&](int i) { return &near_.BodyOf(block, i).velocity; });
    const Quad leaving = speeds.x * x + speeds.y * y;
    const Quad gap = block.distance - block.contacts.reach + leaving * Four(dt);
    bounds[at] = {x, y, WhereLess(Four(0), gap, gap)};
  }
  ForEachBit(heeded, [&](unsigned i) {
    const Bound& bound = bounds[i / 4];
    const Vec2 toward{bound.x[i % 4], bound.y[i % 4]};
    move = move - toward * Positive(Dot(move, toward) - bound.allowed[i % 4]);
  });
  // Sliding off one can lead into another. Between two who stand firm, that must not add up.
  ForEachBit(near_.obstacles(), [&](unsigned i) {
    const Bound& bound = bounds[i / 4];
    const float into = Dot(move, {bound.x[i % 4], bound.y[i % 4]});
    const float allowed = bound.allowed[i % 4] + kRest * body_.radius;
    if (into > allowed) move = move * (allowed / into);
  });
  return move;
}

}  // namespace flownav::internal
