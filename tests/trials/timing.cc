#include "tests/trials/timing.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace flownav::trials {
namespace {

constexpr double kLongestPiece = 0.25;
// How far an arc may stray from a bend, beyond the room that the disc has in its square.
constexpr double kLeeway = 0.1;

// A short stretch of the route, over ground of one cost.
struct Piece {
  double length;
  double top;    // The unit's speed on this ground.
  double entry;  // The greatest speed that it can have at the start.
};

// The radius of the widest arc that rounds a bend within the room, and within half of each leg.
double ArcRadius(const Body& body, double angle, double shorter_leg) {
  const double room = kLeeway + std::max(0.0, body.side / 2.0 - body.radius);
  return std::min(room / (1 / std::cos(angle / 2) - 1), shorter_leg / 2 / std::tan(angle / 2));
}

// The least time for a piece that is entered and left at given speeds.
double TimePiece(const Piece& piece, double exit, double acceleration) {
  if (acceleration == kNever) return piece.length / piece.top;
  const double ends = (piece.entry * piece.entry + exit * exit) / 2;
  const double peak = std::min(piece.top, std::sqrt(acceleration * piece.length + ends));
  const double cruise = piece.length - (peak * peak - ends) / acceleration;
  return (2 * peak - piece.entry - exit) / acceleration + cruise / peak;
}

}  // namespace

Body::Body(const GridGeometry& grid, const AgentOptions& options)
    : radius(double{options.radius} / grid.cell_size),
      side(SideFor(grid, options.radius)),
      speed(double{options.speed} / grid.cell_size),
      acceleration(options.acceleration ? double{*options.acceleration} / grid.cell_size : kNever),
      turn_rate(options.turn_rate ? *options.turn_rate : kNever) {}

RouteTime TimeRoute(const Ground& ground, const Body& body, Spot heading,
                    absl::Span<const Spot> route) {
  std::vector<Piece> pieces;
  double turning = 0;
  Spot last_leg = heading;
  for (size_t i = 1; i < route.size(); ++i) {
    const Spot leg = route[i] - route[i - 1];
    const double length = Length(leg);
    if (length < 1e-6) continue;
    const size_t first = pieces.size();
    const int count = static_cast<int>(std::ceil(length / kLongestPiece));
    for (int j = 0; j < count; ++j) {
      const Spot middle = route[i - 1] + leg * ((j + 0.5) / count);
      const double top = body.speed / ground.CostsIn(CellsAround(middle, middle, 0)).dearest;
      pieces.push_back(
          {length / count, top, pieces.empty() ? 0 : std::min(top, pieces.back().top)});
    }

    const double angle = AngleBetween(last_leg, leg);
    if (first == 0) {
      turning += angle / body.turn_rate;
    } else if (angle > 1e-3 && body.limited()) {
      // A full reversal has an arc of next to no radius, which makes it a stop and a pivot.
      const double arc = ArcRadius(body, angle, std::min(length, Length(last_leg)));
      const double top = pieces[first].entry;
      const double slow = std::min({top, std::sqrt(body.acceleration * arc), body.turn_rate * arc});
      pieces[first].entry = slow;
      turning += arc * angle * (1 / slow - 1 / top);
    }
    last_leg = leg;
  }

  // It can be no faster than it can get from the last slow place, and brake from for the next.
  pieces.push_back({0, 0, 0});
  const auto gain = [&](double speed, double length) {
    return std::sqrt(speed * speed + 2 * body.acceleration * length);
  };
  for (size_t i = 1; i < pieces.size(); ++i) {
    pieces[i].entry = std::min(pieces[i].entry, gain(pieces[i - 1].entry, pieces[i - 1].length));
  }
  RouteTime time = {.allowance = turning};
  for (size_t i = pieces.size() - 1; i-- > 0;) {
    Piece& piece = pieces[i];
    piece.entry = std::min(piece.entry, gain(pieces[i + 1].entry, piece.length));
    time.free += piece.length / piece.top;
    time.allowance +=
        TimePiece(piece, pieces[i + 1].entry, body.acceleration) - piece.length / piece.top;
  }
  return time;
}

}  // namespace flownav::trials
