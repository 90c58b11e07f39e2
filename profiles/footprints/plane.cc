#include "profiles/footprints/plane.h"

#include <numbers>

namespace flownav::internal {

Box Extent::Outward() const {
  constexpr float kMost = std::numeric_limits<float>::max();
  const auto down = [](double value) {
    const float near = Narrow(value);
    return near > value ? std::nextafter(near, -kMost) : near;
  };
  const auto up = [&](double value) { return 0 - down(-value); };
  return {{down(low.x), down(low.y)}, {up(high.x), up(high.y)}};
}

// The maths library's sine differs between machines. A remainder is exact on all of them.
Vec2d AxisAt(float angle) {
  if (angle == 0) return {1, 0};
  constexpr double kQuarter = std::numbers::pi / 2;
  const double turned = std::remainder(double{angle}, 4 * kQuarter);
  const double quarters = std::round(turned / kQuarter);
  double rest = turned - quarters * kQuarter;
  if (std::abs(rest) <= std::min(std::abs(angle) * 0x1p-23, 0x1p-18)) rest = 0;

  Vec2d axis{1, 1};
  for (int n = 16; n > 0; n -= 2) {
    axis.x = 1 - axis.x * rest * rest / (n * (n - 1));
    axis.y = 1 - axis.y * rest * rest / (n * (n + 1));
  }
  axis.y *= rest;
  for (int left = static_cast<int>(quarters) & 3; left > 0; --left) axis = axis.Right();
  return axis;
}

Frame Frame::At(Vec2 position, float rotation, Vec2 offset) {
  const Frame owner{
      Widen(position), AxisAt(rotation), {std::abs(position.x), std::abs(position.y)}};
  return offset == Vec2{} ? owner : owner.Inner(offset, 0);
}

Frame Frame::Inner(Vec2 offset, float rotation) const {
  const double length = Widen(offset).Length();
  return {ToWorld(Widen(offset)), Turn(AxisAt(rotation)), magnitude + Vec2d{length, length}};
}

}  // namespace flownav::internal
