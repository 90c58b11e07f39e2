#include "nav/routes/portals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace flownav::internal {
namespace {

// The widest obstacle on a border that a walk along it goes round, and how far past its ends.
constexpr int kWidestPassed = 8;
constexpr int kOvershoot = 2;

// The open nodes of the lines of a tile that lie along one side, outermost first.
using Band = std::array<uint32_t, kBorderDepth>;

uint32_t LineOf(const Terrain& terrain, int side, int depth) {
  const int at = (side & 1) != 0 ? kSide - 1 - depth : depth;
  if (side < kLeft) return terrain.OpenRow(at);
  uint32_t line = 0;
  for (int y = 0; y < kSide; ++y) line |= (terrain.OpenRow(y) >> at & 1) << y;
  return line;
}

Band BandOf(const Terrain& terrain, int side) {
  Band band;
  for (int depth = 0; depth < kBorderDepth; ++depth) band[depth] = LineOf(terrain, side, depth);
  return band;
}

// Whether two open nodes of the outermost line are joined within the band, and near them.
bool AreJoined(const Band& band, int first, int last) {
  const auto near = static_cast<uint32_t>(
      BitRange(std::max(first - kOvershoot, 0), std::min(last + kOvershoot + 1, kSide)));
  Band reached = {uint32_t{1} << first};
  for (Band before = {}; (reached[0] >> last & 1) == 0;) {
    if (std::exchange(before, reached) == reached) return false;
    for (int depth = 0; depth < kBorderDepth; ++depth) {
      const uint32_t beside =
          reached[std::max(depth - 1, 0)] | reached[std::min(depth + 1, kBorderDepth - 1)];
      reached[depth] |= (beside | reached[depth] << 1 | reached[depth] >> 1) & band[depth] & near;
    }
  }
  return true;
}

// A step between cheap ground and dear counts for as much as it would cost from the cheap side. So
// a dear ridge parts the portals on its two sides, as a wall does.
float Contrast(float a, float b) { return std::max(a, b) / std::min(a, b); }

}  // namespace

void Border::Append(const Border& next, int along) {
  for (Crossing crossing : next.crossings) {
    if (crossing.along == next.crossings.front().along && !crossings.empty()) {
      crossing.walk += last_walk + Contrast(crossings.back().weight, crossing.weight) - 1;
    } else if (crossings.empty() && along > 0) {
      crossing.walk = kInfinity;
    }
    crossing.along += along;
    crossings.push_back(crossing);
  }
  last_walk = next.last_walk;
}

Border PortalsOf(Ground& ground, Cell tile, int side, float spacing) {
  const Terrain& terrain = ground.TerrainAt(tile);
  if (terrain.open_halo[side] == 0) return {};
  std::optional<std::array<Band, 2>> bands;
  const auto can_pass = [&](int first, int last) {
    if (last - first > kWidestPassed + 1) return false;
    if (!bands) {
      bands = {BandOf(terrain, side), BandOf(ground.TerrainAt(tile + kSideSteps[side]), side ^ 1)};
    }
    return AreJoined((*bands)[0], first, last) && AreJoined((*bands)[1], first, last);
  };

  Border all;
  all.crossings.reserve(kSide);
  const Layout& layout = ground.kernel().layout;
  ForEachBit(LineOf(terrain, side, 0) & terrain.open_halo[side], [&](int along) {
    const Cell node = OnSide(side, along);
    const float weight =
        std::max(terrain.WeightAt(layout, node), terrain.WeightAt(layout, node + kSideSteps[side]));
    float walk = along == 0 ? 0.5f : kInfinity;
    if (!all.crossings.empty()) {
      const Crossing& before = all.crossings.back();
      if (along == before.along + 1 || can_pass(before.along, along)) {
        walk = static_cast<float>(along - before.along - 1) + Contrast(before.weight, weight);
      }
    }
    all.crossings.push_back({along, weight, walk});
    all.last_walk = along == kSide - 1 ? 0.5f : kInfinity;
  });
  return Thinned(all, 1, spacing);
}

Border Thinned(const Border& border, float width, float spacing) {
  const auto& all = border.crossings;
  Border kept;
  float walked = 0;  // Since the last that was kept.
  for (size_t begin = 0, end = 0; begin < all.size(); begin = end) {
    // A stretch with no long walk in it is cut into equal shares.
    float length = width;
    for (end = begin + 1; end < all.size() && all[end].walk <= spacing; ++end) {
      length += all[end].walk;
    }
    const float share = length / std::ceil(length / spacing);
    float at = width / 2;
    for (size_t first = begin, next = begin; first < end; first = next) {
      const float middle = (std::floor(at / share) + 0.5f) * share;
      size_t best = first;
      std::pair<float, float> least = {kInfinity, 0};
      do {
        const std::pair<float, float> merit = {all[next].weight, std::abs(at - middle)};
        if (merit < least) std::tie(best, least) = std::pair(next, merit);
        if (++next < end) at += all[next].walk;
      } while (next < end && at < middle + share / 2);
      for (size_t i = first; i < next; ++i) {
        walked += all[i].walk;
        if (i == best)
          kept.crossings.push_back({all[i].along, all[i].weight, std::exchange(walked, 0)});
      }
    }
  }
  kept.last_walk = walked + border.last_walk;
  return kept;
}

}  // namespace flownav::internal
