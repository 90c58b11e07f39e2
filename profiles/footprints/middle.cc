#include "profiles/footprints/middle.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "profiles/footprints/probes.h"

namespace flownav::internal {
namespace {

class PieceGauge {
 public:
  explicit PieceGauge(const Piece& piece) : piece_(piece) { AddToExtent(piece, extent_); }

  double size() const { return (extent_.high - extent_.low).Length(); }

  // That of its bounds, or failing that of its longest stretch on the line through there.
  Vec2d Middle() const {
    const Vec2d middle = extent_.middle();
    if (NearestPoint(piece_, middle) == middle) return middle;
    const Segment across{middle - Vec2d{size(), 0}, {2 * size(), 0}};
    Stretch longest{0.5, 0.5};
    for (const Stretch inside : Inside(across)) {
      if (inside.end - inside.begin > longest.end - longest.begin) longest = inside;
    }
    return across.At((longest.begin + longest.end) / 2);
  }

  bool Holds(const Segment& way) const {
    if (way.way == Vec2d{}) return true;
    double reached = 0;
    for (const Stretch inside : Inside(way)) {
      if (inside.begin <= reached) reached = std::max(reached, inside.end);
    }
    return reached == 1;
  }

 private:
  std::vector<Stretch> Inside(const Segment& way) const {
    std::vector<Stretch> stretches;
    AddPassages(piece_, way, size() * 0x1p-20, stretches);
    SortStretches(stretches);
    return stretches;
  }

  const Piece& piece_;
  Extent extent_;
};

}  // namespace

Vec2 MiddleOf(const Shape& shape, Vec2 position) {
  if (IsCentred(shape)) return position;
  Vec2 middle = position;
  double largest = 0;
  ForEachPiece(shape, Frame::At(position), [&](const Piece& piece) {
    const PieceGauge gauge(piece);
    if (gauge.size() <= largest) return;
    largest = gauge.size();
    middle = Narrow(gauge.Middle());
  });
  return middle;
}

std::optional<Vec2> MiddleSeenFrom(const Shape& shape, Vec2 position, Vec2 from) {
  if (IsCentred(shape)) return position;
  std::optional<Vec2> middle;
  double least = kEndless;
  ForEachPiece(shape, Frame::At(position), [&](const Piece& piece) {
    const Vec2d entry = NearestPoint(piece, Widen(from));
    const double distance = (entry - Widen(from)).Length();
    if (distance >= least) return;
    least = distance;
    const PieceGauge gauge(piece);
    const Vec2d center = gauge.Middle();
    middle =
        gauge.Holds(Segment::Joining(entry, center)) ? std::optional(Narrow(center)) : std::nullopt;
  });
  return middle;
}

}  // namespace flownav::internal
