#include "nav/levels/world3d/surroundings.h"

namespace flownav::world3d {
namespace {

// Of the contacts that it is offered, the least or the greatest, with the gentlest gradient of
// those that are within `skin` of that one.
class Foremost {
 public:
  void Offer(const Contact& contact) { offers_.push_back(contact); }

  std::optional<Contact> Best(double sign, double skin) const {
    if (offers_.empty()) return std::nullopt;
    double best = -kEndless;
    for (const Contact& offer : offers_) best = std::max(best, sign * offer.distance);
    double gradient = kEndless;
    for (const Contact& offer : offers_) {
      if (sign * offer.distance >= best - skin) gradient = std::min(gradient, offer.gradient);
    }
    return Contact{std::max(0.0, sign * best), gradient};
  }

 private:
  absl::InlinedVector<Contact, 16> offers_;
};

}  // namespace

Box3 Search::box() const {
  const Bounds wide = region.Grown(kFewRoundings * region.Magnitude());
  const auto narrow = [](const Point& p) {
    return Vec3{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
  };
  return {narrow(wide.low), narrow(wide.high)};
}

Surroundings::Surroundings(const KinematicBody& body, std::string_view tag, BarrierSource source,
                           std::vector<Barrier>& barriers)
    : body_(body),
      tag_(tag),
      source_(source),
      barriers_(barriers),
      start_(ToPoint(body.position)),
      half_(ToPoint(body.half_extents)) {
  const double least = std::min({half_.x, half_.y, half_.z});
  const double rounding = kFewRoundings * Bounds{start_ - half_, start_ + half_}.Magnitude();
  skin_ = std::clamp(rounding, least * 0x1p-12, least / 4);
}

void Surroundings::StartAgain(const Point& center) {
  start_ = center;
  known_ = {};
}

Bounds Surroundings::CoreAt(const Point& center) const {
  return Bounds{center - half_, center + half_}.Grown(-skin_);
}

void Surroundings::Cover(const Bounds& region) {
  const Bounds known_part = region.Within(known_);
  if (known_part.low == region.low && known_part.high == region.high) return;
  // With this margin, one search does for the whole step of most bodies.
  known_ = region.Grown(std::max(std::min(half_.x, half_.z), double{body_.step_height}));
  barriers_.clear();
  if (status_.ok()) status_ = source_({known_, start_, body_, tag_}, barriers_);
}

std::optional<Contact> Surroundings::Sweep(const Point& center, int axis, double distance) {
  const Bounds core = CoreAt(center);
  Bounds path = core.Grown(2 * skin_);
  (distance > 0 ? path.high : path.low)[axis] += distance;
  Cover(path);
  Foremost first;
  for (const Barrier& barrier : barriers_) {
    if (!barrier.bounds.Touches(path)) continue;
    const std::optional<Reach> reach = barrier.Along(axis, core, skin_);
    if (!reach) continue;
    const double gap = distance > 0 ? reach->span.low - (center[axis] + half_[axis])
                                    : (center[axis] - half_[axis]) - reach->span.high;
    if (gap >= -2 * skin_ && gap < std::abs(distance)) first.Offer({gap, reach->gradient});
  }
  return first.Best(-1, skin_);
}

std::optional<Reach> Surroundings::Inside(const Barrier& barrier, int axis,
                                          const Point& center) const {
  const Bounds core = CoreAt(center);
  if (!barrier.bounds.Touches(core)) return std::nullopt;
  const std::optional<Reach> reach = barrier.Along(axis, core, skin_);
  const bool inside =
      reach && reach->span.low <= core.high[axis] && reach->span.high >= core.low[axis];
  return inside ? reach : std::nullopt;
}

Contact Surroundings::RiseAt(const Point& ahead, const Point& center) {
  Cover(CoreAt(ahead));
  Foremost highest;
  for (const Barrier& barrier : barriers_) {
    const std::optional<Reach> reach = Inside(barrier, kY, ahead);
    if (!reach || Inside(barrier, kY, center)) continue;
    highest.Offer({reach->span.high - (ahead.y - half_.y), reach->gradient});
  }
  return highest.Best(1, skin_).value_or(Contact{});
}

std::vector<std::array<Interval, 3>> Surroundings::Exits(const Point& center) {
  Cover(CoreAt(center));
  std::vector<std::array<Interval, 3>> all;
  for (const Barrier& barrier : barriers_) {
    std::array<Interval, 3> exits;
    int axis = 0;
    for (; axis < 3; ++axis) {
      const std::optional<Reach> reach = Inside(barrier, axis, center);
      if (!reach) break;
      exits[axis] = {reach->span.low - (center[axis] + half_[axis]),
                     reach->span.high - (center[axis] - half_[axis])};
    }
    if (axis == 3) all.push_back(exits);
  }
  return all;
}

}  // namespace flownav::world3d
