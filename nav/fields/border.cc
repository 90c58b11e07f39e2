// The loops here have no branches, so that the compiler makes vector code of them. No comparison
// with a wall is true.
#include "nav/fields/border.h"

#include <algorithm>

#include "hwy/base.h"

namespace flownav::internal {
namespace {

using PaddedLine = std::array<float, kSide + 4>;

void ReadSide(const Layout& layout, const Tile& tile, int side, BorderLine& line) {
  const float* first = &tile.cells[layout.IndexOf(OnSide(side, 0))];
  if (side < kLeft) {
    for (int along = 0; along < kSide; ++along) line[along + 1] = first[layout.slot[along]];
  } else {
    for (int along = 0; along < kSide; ++along) line[along + 1] = first[along * kSide];
  }
}

// The tile's own nodes of a line, padded with two walls at each end.
PaddedLine Pad(const BorderLine& line) {
  PaddedLine padded;
  std::copy_n(line.begin() + 1, kSide, padded.begin() + 2);
  padded[0] = padded[1] = padded[kSide + 2] = padded[kSide + 3] = kWall;
  return padded;
}

// A distance that comes from a straight neighbour is over 0.777 weights above that neighbour's, and
// one from a diagonal neighbour over 1.162. These are a little less, to allow for rounding.
constexpr float kStraightGain = 0.76f;
constexpr float kDiagonalGain = 1.15f;
bool MayRely(float node, float source, float gain) {
  return node + (node * 0x1p-19f + 2) > source + gain;
}

template <Metric kMetric>
HWY_FLATTEN BorderLine OffersAs(const BorderLine& sources, const BorderLine& outer,
                                const BorderLine& inner, const BorderLine& weights) {
  BorderLine diagonals;
  for (int i = 0; i < kSide + 2; ++i) {
    const float source = sources[i];
    diagonals[i] = IsWall(inner[i]) ? kInfinity : source;
  }
  BorderLine offers;
  offers.front() = offers.back() = kInfinity;
  for (int i = 1; i <= kSide; ++i) {
    const float left = diagonals[i - 1];
    const float right = diagonals[i + 1];
    const float offer = Candidate(kMetric, sources[i], std::min(left, right), weights[i]);
    offers[i] = (IsWall(outer[i]) | IsWall(inner[i])) ? kInfinity : offer;
  }
  return offers;
}

}  // namespace

BorderLine ReadInner(const Layout& layout, const Tile& tile, int side) {
  BorderLine line;
  ReadSide(layout, tile, side, line);
  line.front() = tile.terrain->IsOpen(OnSide(side, -1)) ? kInfinity : kWall;
  line.back() = tile.terrain->IsOpen(OnSide(side, kSide)) ? kInfinity : kWall;
  return line;
}

BorderLine ReadOuter(const Solver& solver, const Tile& tile, int side) {
  BorderLine line;
  if (const Tile* next = tile.around[BlockIndex(kSideSteps[side])]) {
    ReadSide(solver.layout(), *next, side ^ 1, line);
  } else {
    const uint32_t open = tile.terrain->open_halo[side];
    for (int along = 0; along < kSide; ++along) {
      line[along + 1] = (open >> along & 1) != 0 ? kInfinity : kWall;
    }
  }
  line.front() = solver.Read(tile, Outside(side, -1));
  line.back() = solver.Read(tile, Outside(side, kSide));
  return line;
}

BorderLine Supports(const BorderLine& sources, const BorderLine& line, float weight) {
  const PaddedLine nodes = Pad(line);
  BorderLine supports;
  for (int i = 0; i < kSide + 2; ++i) {
    const float source = sources[i];
    const bool needed = MayRely(nodes[i + 1], source, kStraightGain * weight) |
                        MayRely(nodes[i], source, kDiagonalGain * weight) |
                        MayRely(nodes[i + 2], source, kDiagonalGain * weight);
    supports[i] = needed ? source : kInfinity;
  }
  return supports;
}

BorderLine Dependants(const BorderLine& sources, const BorderLine& line, float weight) {
  const PaddedLine from = Pad(sources);
  BorderLine dependants;
  for (int i = 0; i < kSide + 2; ++i) {
    const float node = line[i];
    const bool relies = MayRely(node, from[i + 1], kStraightGain * weight) |
                        MayRely(node, from[i], kDiagonalGain * weight) |
                        MayRely(node, from[i + 2], kDiagonalGain * weight);
    dependants[i] = relies ? node : kInfinity;
  }
  return dependants;
}

BorderLine OffersAcross(const Solver& solver, const Tile& tile, int side, const BorderLine& sources,
                        const BorderLine& outer, const BorderLine& inner) {
  BorderLine weights;
  weights.fill(tile.weight);
  for (int along = 0; tile.weight == 0 && along < kSide; ++along) {
    weights[along + 1] = tile.terrain->WeightAt(solver.layout(), OnSide(side, along));
  }
  return solver.metric() == Metric::kOctile
             ? OffersAs<Metric::kOctile>(sources, outer, inner, weights)
             : OffersAs<Metric::kAnyAngle>(sources, outer, inner, weights);
}

}  // namespace flownav::internal
