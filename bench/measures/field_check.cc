// A field is right if the goal holds 0 and every other open cell holds its best step to a
// neighbour. Every step adds something, so only one array of distances can do that.
#include "bench/measures/field_check.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "bench/measures/recorder.h"
#include "bench/peers/field_peer.h"

namespace flownav::bench {
namespace {

// One row, with a wall added at each end. The loops below have no branches, so they vectorise.
struct PaddedRow {
  explicit PaddedRow(int columns) : weights(columns + 2, kWall), distances(columns + 2, kWall) {}

  std::vector<float> weights;
  std::vector<float> distances;
};

// These take values, where those of <algorithm> take references and stop the vectoriser.
float Lesser(float a, float b) { return a < b ? a : b; }
float Greater(float a, float b) { return a > b ? a : b; }
// To nearest even, without a call: a float of 2^23 or more has no fraction.
float Whole(float value) { return value < 0x1p23f ? (value + 0x1p23f) - 0x1p23f : value; }
float Above(float distance) { return distance + Greater(1, distance * 0x1.000002p-24f); }

// By way of a straight neighbour at `a` and a diagonal one at `b`, for a cell of weight `w`.
float OctileStep(float w, float a, float b) {
  return Lesser(Greater(a + w, Above(a)), Greater(b + Whole(w * 1.41421356f), Above(b)));
}

[[gnu::always_inline]] inline float AnyAngleStep(float w, float a, float b) {
  const float near = (a * (2.f / 3) + w * 1.0540926f) + b * (1.f / 3);
  const float far = (a * (1.f / 3) + w * 1.2018504f) + b * (2.f / 3);
  return Lesser(OctileStep(w, a, b), Greater(Whole(Lesser(near, far)), Above(Greater(a, b))));
}

template <Metric kMetric>
void FindBestSteps(const std::array<PaddedRow, 3>& rows, int columns, float* __restrict best) {
  const PaddedRow& above = rows[0];
  const PaddedRow& here = rows[1];
  const PaddedRow& below = rows[2];
  for (int x = 1; x <= columns; ++x) {
    const auto corner = [&](const PaddedRow& row, int side) {
      const float distance = row.distances[x + side];
      return Greater(row.weights[x], here.weights[x + side]) < kWall ? distance : kWall;
    };
    const float north_west = corner(above, -1);
    const float north_east = corner(above, 1);
    const float south_west = corner(below, -1);
    const float south_east = corner(below, 1);
    const float north = above.distances[x];
    const float south = below.distances[x];
    const float west = here.distances[x - 1];
    const float east = here.distances[x + 1];
    const float w = here.weights[x];
    if constexpr (kMetric == Metric::kOctile) {
      best[x - 1] =
          OctileStep(w, Lesser(Lesser(north, south), Lesser(west, east)),
                     Lesser(Lesser(north_west, north_east), Lesser(south_west, south_east)));
    } else {
      best[x - 1] = Lesser(Lesser(AnyAngleStep(w, north, Lesser(north_west, north_east)),
                                  AnyAngleStep(w, south, Lesser(south_west, south_east))),
                           Lesser(AnyAngleStep(w, west, Lesser(north_west, south_west)),
                                  AnyAngleStep(w, east, Lesser(north_east, south_east))));
    }
  }
}

void AddFacts(const std::vector<float>& row, FieldFacts& facts) {
  // Distances are not negative, so their bits are in the same order as they are.
  int32_t farthest = std::bit_cast<int32_t>(facts.farthest);
  uint32_t reached = 0;
  for (const float distance : row) {
    const auto bits = std::bit_cast<int32_t>(distance);
    const int32_t is_reached = bits != std::bit_cast<int32_t>(kWall) ? 1 : 0;
    reached += is_reached;
    farthest = std::max(farthest, bits & -is_reached);
  }
  facts = {facts.reached + reached, std::bit_cast<float>(farthest)};
}

}  // namespace

FieldFacts CheckField(const Map& map, Cell goal, Metric metric,
                      const std::vector<float>& distances) {
  Check(distances.size() == map.size(), "a field is not the size of its map");
  const int columns = map.columns();
  std::vector<float> weight_of = map.palette();
  for (float& cost : weight_of) cost = Greater(1, Whole(cost * kDistancePerCell));

  std::array<PaddedRow, 3> rows = {PaddedRow(columns), PaddedRow(columns), PaddedRow(columns)};
  const auto take_row = [&](int y) {
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
    if (y == map.rows()) {
      rows[2] = PaddedRow(columns);
      return;
    }
    const size_t start = map.Index({0, y});
    std::copy_n(&distances[start], columns, &rows[2].distances[1]);
    for (int x = 0; x < columns; ++x) rows[2].weights[x + 1] = weight_of[map.shades()[start + x]];
  };

  FieldFacts facts;
  std::vector<float> best(columns);
  take_row(0);
  for (int y = 0; y < map.rows(); ++y) {
    take_row(y + 1);
    (metric == Metric::kOctile ? FindBestSteps<Metric::kOctile>
                               : FindBestSteps<Metric::kAnyAngle>)(rows, columns, best.data());
    if (y == goal.y) best[goal.x] = 0;
    const float* const held = &rows[1].distances[1];
    int wrong = 0;
    for (int x = 0; x < columns; ++x) wrong += best[x] != held[x] ? 1 : 0;
    if (wrong > 0) {
      const auto x = std::mismatch(best.begin(), best.end(), held).first - best.begin();
      throw std::runtime_error(absl::StrFormat(
          "the field to (%d, %d) holds %.9g at (%d, %d), where its neighbours make it %.9g", goal.x,
          goal.y, held[x], x, y, best[x]));
    }
    AddFacts(best, facts);
  }
  return facts;
}

bool SameDistance(float ours, uint32_t theirs) {
  if (theirs == FieldPeer::kUnreached) return ours == kWall;
  return theirs < 1 << 24 ? ours == static_cast<float>(theirs) : ours >= 0x1p24f && ours != kWall;
}

bool SameDistances(const std::vector<float>& ours, std::span<const uint32_t> theirs) {
  return std::ranges::equal(ours, theirs, [](float a, uint32_t b) { return SameDistance(a, b); });
}

}  // namespace flownav::bench
