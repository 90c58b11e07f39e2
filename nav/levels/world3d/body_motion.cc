// Every move is a sweep along one axis, so a body passes through nothing. It gets up a ramp or a
// step by hops: up, along and down again.
#include "nav/levels/world3d/body_motion.h"

#include "nav/levels/world3d/numbers.h"

namespace flownav::world3d {
namespace {

// So that a step ends, however fast a body goes over rough ground.
constexpr int kMostStrides = 1 << 16;
constexpr int kMostPushes = 32;

struct Push {
  int axis;
  double distance;

  friend auto operator<=>(const Push&, const Push&) = default;
};

// The six ways out, the shallowest first. Ties go up, so that a floor lifts what has sunk into it.
std::array<Push, 6> PushesFor(const std::array<Interval, 3>& exits) {
  std::array<Push, 6> pushes = {{{kY, exits[kY].high},
                                 {kX, exits[kX].low},
                                 {kX, exits[kX].high},
                                 {kZ, exits[kZ].low},
                                 {kZ, exits[kZ].high},
                                 {kY, exits[kY].low}}};
  std::stable_sort(pushes.begin(), pushes.end(), [](const Push& a, const Push& b) {
    return std::abs(a.distance) < std::abs(b.distance);
  });
  return pushes;
}

class BodyMover {
 public:
  BodyMover(const KinematicBody& body, Surroundings& surroundings)
      : body_(body),
        around_(surroundings),
        skin_(surroundings.skin()),
        steepest_(GradientLimit(body.max_slope)),
        center_(ToPoint(body.position)) {}

  KinematicBody Step(double dt, const BodyOptions& options) {
    for (int push = 0; push < kMostPushes; ++push) {
      if (!PushOut()) break;
      around_.StartAgain(center_);
    }

    KinematicBody after = body_;
    const bool stood = Stands();
    const Point start = center_;
    if (!Walk(kX, body_.velocity.x * dt, /*steps=*/true)) after.velocity.x = 0;
    if (!Walk(kZ, body_.velocity.z * dt, /*steps=*/true)) after.velocity.z = 0;

    const double speed =
        std::max<double>(body_.velocity.y - options.gravity * dt, -options.terminal_velocity);
    after.velocity.y = static_cast<float>(speed);
    if (speed > 0) {
      after.grounded = false;
      if (!Slide(center_, kY, speed * dt)) after.velocity.y = 0;
    } else {
      const double walked = std::abs(center_.x - start.x) + std::abs(center_.z - start.z);
      after.grounded = Fall(-speed * dt) || (stood && KeepToSlope(walked));
      if (after.grounded) after.velocity.y = 0;
    }
    after.position = {static_cast<float>(center_.x), static_cast<float>(center_.y),
                      static_cast<float>(center_.z)};
    return after;
  }

 private:
  // Moves `center` as far as it can, and returns whether that was all the way.
  bool Slide(Point& center, int axis, double distance) {
    if (distance == 0) return true;
    const std::optional<Contact> contact = around_.Sweep(center, axis, distance);
    center[axis] += contact ? std::copysign(contact->distance, distance) : distance;
    return !contact;
  }

  bool Stands() { return body_.velocity.y <= 0 && around_.Sweep(center_, kY, -2 * skin_); }

  // Returns whether it has landed.
  bool Fall(double distance) {
    const std::optional<Contact> contact = around_.Sweep(center_, kY, -(distance + skin_));
    center_.y -= contact ? contact->distance : distance;
    return contact.has_value();
  }

  // Walking downhill would otherwise be a series of small falls.
  bool KeepToSlope(double walked) {
    if (walked == 0) return false;
    constexpr double kSteepestKept = 4;
    const std::optional<Contact> below =
        around_.Sweep(center_, kY, -walked * std::min(steepest_, kSteepestKept));
    if (!below || below->gradient > steepest_) return false;
    if (below->distance > walked * below->gradient + 2 * skin_) return false;
    center_.y -= below->distance;
    return true;
  }

  // Returns whether it went all the way.
  bool Walk(int axis, double distance, bool steps) {
    const double end = center_[axis] + distance;
    const double width = 2 * ToPoint(body_.half_extents)[axis];
    // Strides grow while the way is clear, so a long run looks only as far ahead as it gets.
    double stride = width;
    for (int count = 0; count < kMostStrides; ++count) {
      const double left = end - center_[axis];
      const bool last = std::abs(left) <= stride;
      if (Slide(center_, axis, last ? left : std::copysign(stride, left))) {
        if (last) return true;
        stride *= 2;
        continue;
      }
      const double run = std::clamp(end - center_[axis], -width / 2, width / 2);
      if (run == 0) return true;
      if (!ClimbRamp(axis, run) && !(steps && ClimbStep(axis, run))) return false;
      stride = width;
    }
    return false;
  }

  // How far it must rise to get just past what has stopped it.
  Contact RiseAhead(int axis, double run) {
    Point ahead = center_;
    ahead[axis] += std::copysign(Glimpse(), run);
    return around_.RiseAt(ahead, center_);
  }
  double Glimpse() const { return 4 * skin_; }

  bool ClimbRamp(int axis, double run) {
    const Contact rise = RiseAhead(axis, run);
    // The glimpse may be over a crest, where the surface is gentler than the way up to it.
    const double gradient = std::max(rise.gradient, std::min(steepest_, 2.0));
    if (rise.gradient > steepest_ || rise.distance > Glimpse() * gradient + 2 * skin_) return false;
    // A shorter hop may stop before a slope that is too steep.
    for (const double part : {run, run / 4, run / 16}) {
      const double lift = std::max(rise.distance, std::abs(part) * rise.gradient) + 2 * skin_;
      const std::optional<Landing> landing = Hop(axis, part, lift);
      if (!landing || !landing->walkable) continue;
      center_ = landing->center;
      return true;
    }
    return false;
  }

  bool ClimbStep(int axis, double run) {
    if (body_.step_height == 0 || !Stands()) return false;
    const double full = body_.step_height;
    // Judged by a long hop, so that a slow body gets over a rounded edge but not up a cliff.
    const double look = std::copysign(ToPoint(body_.half_extents)[axis], run);
    // The lower lift is for a step under a lintel.
    for (const double lift : {full, std::min(full, RiseAhead(axis, run).distance)}) {
      const std::optional<Landing> top = Hop(axis, look, lift);
      if (!top || !top->walkable) continue;
      const std::optional<Landing> landing = Hop(axis, run, lift);
      if (!landing) continue;
      center_ = landing->center;
      return true;
    }
    return false;
  }

  struct Landing {
    Point center;
    bool walkable;
  };

  // Nothing if rising takes it no farther.
  std::optional<Landing> Hop(int axis, double run, double lift) {
    Point center = center_;
    Slide(center, kY, lift);
    if (!Slide(center, axis, run) && std::abs(center[axis] - center_[axis]) <= skin_) {
      return std::nullopt;
    }
    const double risen = center.y - center_.y;
    const std::optional<Contact> below = around_.Sweep(center, kY, -(risen + skin_));
    center.y -= below ? below->distance : risen;
    return Landing{center, !below || below->gradient <= steepest_};
  }

  // Leaves one barrier that the body is inside, by the shallowest way that enters no other. The
  // deepest goes first: leaving a floor tile upward also leaves its neighbour, whose own shallowest
  // way is sideways. Returns whether it moved.
  bool PushOut() {
    std::vector<std::array<Push, 6>> ways;
    for (const auto& exits : around_.Exits(center_)) ways.push_back(PushesFor(exits));
    std::sort(ways.begin(), ways.end(), [](const auto& a, const auto& b) {
      const double depth_a = std::abs(a[0].distance);
      const double depth_b = std::abs(b[0].distance);
      return depth_a != depth_b ? depth_a > depth_b : a < b;
    });
    if (ways.empty()) return false;
    const Point start = center_;
    for (const auto [axis, distance] : ways[0]) {
      if (std::abs(distance) > kUnbounded / 2) break;
      if (axis == kY ? Slide(center_, kY, distance) : Walk(axis, distance, /*steps=*/false)) {
        return true;
      }
      center_ = start;
    }
    return false;
  }

  const KinematicBody& body_;
  Surroundings& around_;
  double skin_;
  double steepest_;
  Point center_;
};

}  // namespace

KinematicBody Moved(const KinematicBody& body, float dt, const BodyOptions& options,
                    Surroundings& surroundings) {
  return BodyMover(body, surroundings).Step(dt, options);
}

}  // namespace flownav::world3d
