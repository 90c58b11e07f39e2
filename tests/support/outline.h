// A slow, plain model of a shape, which shares no code with the library.
//
// It decides by comparing products, and never divides to do so. For quarter turns and sizes in
// eighths those products fit in a double, so there its answers are exact.
#pragma once

#include <optional>
#include <vector>

#include "flownav/obstacle.h"
#include "flownav/shape.h"

namespace flownav::test {

struct Spot {
  Spot(double across, double down) : x(across), y(down) {}
  Spot(Vec2 point) : x(point.x), y(point.y) {}  // NOLINT(google-explicit-constructor): lossless.

  friend bool operator==(Spot, Spot) = default;
  friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
  friend Spot operator*(Spot a, double scale) { return {a.x * scale, a.y * scale}; }
  friend double Dot(Spot a, Spot b) { return a.x * b.x + a.y * b.y; }
  friend double Cross(Spot a, Spot b) { return a.x * b.y - a.y * b.x; }

  double x;
  double y;
};

double Apart(Spot a, Spot b);

// Whether a segment meets the box from `low` to `high`: its inside, or with `or_edge` any of it.
bool SegmentMeets(Spot from, Spot to, Spot low, Spot high, bool or_edge);

class Outline {
 public:
  Outline(const Shape& shape, Vec2 position, float rotation = 0, Vec2 offset = {});
  explicit Outline(const Obstacle& obstacle)
      : Outline(obstacle.shape, obstacle.position, obstacle.rotation, obstacle.offset) {}

  // For cells of size 1 from (0, 0), with each side of the cell moved out by `grow`.
  bool Covers(Cell cell, double grow = 0) const;
  std::vector<Cell> Cells(CellRect among) const;

  // Zero inside, and infinite if the shape is empty.
  double DistanceTo(Spot point) const;

  struct Hit {
    double distance = 0;
    std::optional<Spot> normal = {};  // Nothing at a corner, which has many.
  };
  // Where a segment of some length first touches it.
  std::optional<Hit> Cast(Spot from, Spot to) const;

  // The least box round it.
  bool empty() const { return pieces_.empty(); }
  Spot low() const { return low_; }
  Spot high() const { return high_; }

 private:
  struct Edge {
    Spot from;
    Spot to;
  };
  struct Piece {
    enum Kind { kArea, kLine, kRound, kOval };

    // For an oval: the map, about its centre, that makes it a circle of `radius`.
    Spot Unsquash(Spot point) const;
    bool Holds(Spot point) const;
    bool Overlaps(Spot low, Spot high) const;
    double DistanceTo(Spot point) const;
    void Cast(Spot from, Spot to, std::vector<Hit>& hits) const;

    Kind kind = kArea;
    std::vector<Edge> edges = {};  // The spine of a round one. For an oval, a point: its centre.
    double radius = 0;
    Spot axis = {1, 0};
    Spot half = {0, 0};
  };

  void Add(const Shape& shape, Spot origin, Spot axis);
  void Include(Spot center, Spot reach);

  std::vector<Piece> pieces_;
  Spot low_;
  Spot high_;
};

}  // namespace flownav::test
