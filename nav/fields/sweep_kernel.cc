// Settles a tile by sweeping whole rows down and up, turning it on its side, and sweeping again.
//
// The speed comes from never sweeping to confirm that nothing changes:
//  - A row is only relaxed from a row that has changed.
//  - Sweeps along y take every diagonal step. A step that is mostly along x can only win where two
//    nodes of a row differ by nearly a whole step, which is cheap to test without turning the tile.
//  - Where all weights are equal, no best route turns straight back. So what a sweep down lowers
//    is never swept up, and a seed only matters toward a neighbour that is above it.
#include "nav/fields/sweep_kernel.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "profiles/kernel_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nav/fields/sweep_kernel.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "nav/fields/sweep_rim-inl.h"
#include "nav/fields/sweep_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE {
namespace {

constexpr uint32_t kLastLine = uint32_t{1} << (kSide - 1);
constexpr uint32_t kEndLines = kLastLine | 1;
constexpr int kFewLines = 6;  // So many are quicker to copy node by node than to turn a tile for.

// The spacing of floats at the greatest distance that the tile can hold; 1 below 2^24. No route
// within a tile has more steps than the tile has nodes.
float SpacingIn(const Tile& tile) {
  constexpr uint32_t kExponentBits = 0x7f800000;
  const float bound = tile.ceiling + tile.terrain->greatest * (1.5f * kArea);
  const auto power = std::bit_cast<float>(std::bit_cast<uint32_t>(bound) & kExponentBits);
  return std::max(1.f, power * 0x1p-23f);
}

template <bool kAnyAngle, Weights kWeights>
class Settler {
 public:
  HWY_INLINE Settler(Tile& tile, Offers& offers, Lookahead& ahead)
      : rim_(tile), tile_(tile), terrain_(*tile.terrain), offers_(offers), ahead_(ahead) {}

  HWY_NOINLINE void Run() {
    offers_.changed = {};
    if constexpr (!kPlain) PrepareWeights();
    int axis = tile_.pressure[1] > tile_.pressure[0] ? 1 : 0;
    ahead_.Step();
    Area updated;
    Work work = TakeSeeds(axis, updated);
    std::array<bool, 2> current = {true, false};
    for (;; axis ^= 1, updated = {}) {
      if (!current[axis]) Turn(axis);
      current[axis] = true;
      ahead_.Step();
      const Area lowered = SweepBothWays(axis, work);
      ahead_.Step();
      if (lowered.lines != 0) current[axis ^ 1] = false;
      stale_ |= lowered.lines;
      updated = {updated.lines | lowered.lines, updated.columns | lowered.columns};
      NoteEnds(axis, updated.lines);
      NoteEnds(axis ^ 1, updated.columns);
      work = FindSteepColumns(Plane(axis), updated);
      if ((work.forward | work.back) == 0) break;
    }
    if (!current[0]) Turn(0);
    for (int side = 0; side < 4; ++side) {
      ahead_.Step();
      // A column is quicker to read as a line of the turned tile.
      const bool turned = current[1] && side >= kLeft;
      const int line = turned ? side - kLeft : side;
      offers_.gains[side] =
          offers_.changed[side] ? rim_.Offer(side, Plane(turned ? 1 : 0), line, offers_) : 0;
    }
  }

 private:
  static constexpr bool kPlain = kWeights == Weights::kPlain;
  static constexpr bool kGuarded = kWeights == Weights::kGuarded;

  // Bit masks over the lines of the tile, along the axis that is being swept.
  struct Work {
    uint32_t forward = 0;  // To be offered to the next line.
    uint32_t back = 0;     // To be offered to the line before.
  };
  // The nodes that lie on any of some lines and in any of some columns.
  struct Area {
    uint32_t lines = 0;
    uint32_t columns = 0;
  };

  // Axis 0 has rows for lines, and axis 1 columns.
  float* Plane(int axis) { return axis == 0 ? tile_.cells.data() : turned_.data(); }
  void Turn(int axis) {
    ahead_.Step();
    if (std::popcount(stale_) <= kFewLines) {
      for (uint32_t left = stale_; left != 0; left &= left - 1) {
        const int line = std::countr_zero(left);
        WriteColumn(Plane(axis ^ 1) + line * kSide, Plane(axis) + SlotOf(line));
      }
    } else {
      Transpose(Plane(axis ^ 1), Plane(axis));
    }
    stale_ = 0;
    if (kPlain || weights_[1] != nullptr) return;
    Transpose(weights_[0], spare_weights_.data());
    weights_[1] = spare_weights_.data();
  }

  void PrepareWeights() {
    if (terrain_.weights) {
      weights_ = {terrain_.weights->cells.data(), nullptr};
    } else {
      spare_weights_.fill(terrain_.least);
      weights_ = {spare_weights_.data(), spare_weights_.data()};
    }
  }

  Work TakeSeeds(int axis, Area& seeded) {
    uint32_t columns = 0;
    uint32_t inner_columns = 0;  // Those with a seed that is not in the first or last row.
    for (int y = 0; y < kSide; ++y) {
      columns |= tile_.seeds[y];
      inner_columns |= tile_.seeds[y] & MaskIf((kLineBits[y] & kEndLines) == 0);
    }
    const uint32_t rows = tile_.RowsWithSeeds(~uint32_t{0});
    seeded = axis == 0 ? Area{rows, columns} : Area{columns, rows};
    Work work = {seeded.lines, seeded.lines};
    if constexpr (kPlain) {
      // Most seeds came over a side. A line is tested if it has seeds only at its two ends.
      const uint32_t untested = axis == 0 ? tile_.RowsWithSeeds(~kEndLines) : inner_columns;
      work = {untested, untested};
      for (int end = 0; end < 2 && seeded.lines != untested; ++end) {
        const int side = (axis == 0 ? kLeft : kTop) + end;
        if (const uint32_t seeds = tile_.SeedsOn(side) & ~untested) TestSeeds(side, seeds, work);
      }
    }
    tile_.seeds = {};
    tile_.seed_rows = 0;
    return work;
  }

  // Adds each of the `seeds` along `side` to the work toward the neighbours that are above it.
  HWY_INLINE void TestSeeds(int side, uint32_t seeds, Work& work) const {
    alignas(64) std::array<float, kSide> line;
    ReadLine(tile_.cells.data(), side, line.data());
    const Row own = LoadRow(line.data());
    Row after;
    Row before;
    FLOWNAV_EACH_VECTOR(k) {
      after.part[k] = FlagsOfLess(AsFloats(own.part[k]), AsFloats(RightOf(own, k)));
      before.part[k] = FlagsOfLess(AsFloats(own.part[k]), AsFloats(LeftOf(own, k)));
    }
    work.forward |= ColumnsOf(after) & seeds;
    work.back |= ColumnsOf(before) & seeds;
  }

  void NoteEnds(int axis, uint32_t lines) {
    offers_.changed[2 * axis] |= (lines & 1) != 0;
    offers_.changed[2 * axis + 1] |= (lines & kLastLine) != 0;
  }

  // Returns what it lowered.
  Area SweepBothWays(int axis, Work work) {
    uint32_t lowered = 0;
    Changes changes;
    do {
      const uint32_t ahead = Sweep<1>(axis, work.forward & ~kLastLine, changes);
      const uint32_t behind =
          Sweep<-1>(axis, (work.back | (kPlain ? 0 : ahead)) & ~uint32_t{1}, changes);
      lowered |= ahead | behind;
      work = {.forward = behind};
    } while (!kPlain && work.forward != 0);
    return {lowered, changes.Columns()};
  }

  // Offers each line of `sources` to the next, and carries on for as long as lines fall. Returns
  // those that did.
  template <int kStep>
  HWY_INLINE uint32_t Sweep(int axis, uint32_t sources, Changes& changes) {
    if (sources == 0) return 0;
    float* HWY_RESTRICT cells = Plane(axis);
    // Octile steps from the halo read nothing of this tile, so its own tile has made them all.
    alignas(64) std::array<std::array<float, kSide>, 2> diagonals;
    for (int end = 0; end < 2 && kAnyAngle; ++end) {
      rim_.template ReadDiagonals<kStep>((axis == 0 ? kLeft : kTop) + end, diagonals[end].data());
    }
    const auto beside = [&](int end, int y) {
      return kAnyAngle ? diagonals[end][SlotOf(y)] : kInfinity;
    };
    const Steps plain = StepsOf(Splat(terrain_.least));
    uint32_t lowered = 0;
    while (sources != 0) {
      int y = kStep > 0 ? std::countr_zero(sources) : kSide - 1 - std::countl_zero(sources);
      Row last = LoadRow(cells + y * kSide);
      uint32_t bit = uint32_t{1} << y;
      do {
        y += kStep;
        bit = kStep > 0 ? bit << 1 : bit >> 1;
        float* line = cells + y * kSide;
        const Row before = LoadRow(line);
        // No diagonal step may pass a wall of this line.
        Row corners;
        FLOWNAV_EACH_VECTOR(k) corners.part[k] = hn::Or(last.part[k], WallsOf(before.part[k]));
        FLOWNAV_EACH_VECTOR(k) {
          const Bits a = last.part[k];
          const Bits b =
              hn::Min(LeftOf(corners, k, beside(0, y)), RightOf(corners, k, beside(1, y)));
          const Steps steps = kPlain ? plain : StepsOf(LoadPart(weights_[axis] + y * kSide, k));
          Floats after = Lowered(AsFloats(before.part[k]), OctileStep<kGuarded>(a, b, steps));
          if constexpr (kAnyAngle) after = Lowered(after, StepBetween<kGuarded>(a, b, steps));
          last.part[k] = AsBits(after);
          StorePart(last.part[k], line, k);
        }
        lowered |= changes.Add(before, last) ? bit : 0;
      } while (((lowered | sources) & bit & ~(kStep > 0 ? kLastLine : 1)) != 0);
      sources &= kStep > 0 ? 0 - bit : bit - 1;
    }
    return lowered;
  }

  // The lines that must be swept along the other axis, now that `updated` has changed.
  Work FindSteepColumns(const float* cells, Area updated) const {
    uint32_t lines = updated.lines;
    if (lines == 0) return {};
    // A step between two neighbours only beats the diagonal one when it adds over 0.77 weights to
    // the straight neighbour. It reads two lines, so the lines beside a change count too.
    const float step = kAnyAngle ? 0.75f * terrain_.least - 8 * SpacingIn(tile_) : terrain_.least;
    if (kAnyAngle) lines |= lines << 1 | lines >> 1;
    const Floats most = Splat(kGuarded ? 0 : step);
    Floats highest[kVectors];
    Floats lowest[kVectors];
    FLOWNAV_EACH_VECTOR(k) highest[k] = lowest[k] = Splat(0);
    for (; lines != 0; lines &= lines - 1) {
      const Row row = LoadRow(cells + static_cast<size_t>(std::countr_zero(lines)) * kSide);
      FLOWNAV_EACH_VECTOR(k) {
        // Walls, and two unreached nodes, give a NaN, which is neither.
        const Floats rise = hn::Sub(AsFloats(RightOf(row, k)), AsFloats(row.part[k]));
        highest[k] = Raised(highest[k], rise);
        lowest[k] = Lowered(lowest[k], rise);
      }
    }
    Row rises;
    Row falls;
    FLOWNAV_EACH_VECTOR(k) {
      rises.part[k] = FlagsOfLess(most, highest[k]);
      falls.part[k] = FlagsOfLess(lowest[k], hn::Neg(most));
    }
    return {.forward = ColumnsOf(rises) & updated.columns,
            .back = ColumnsOf(falls) << 1 & updated.columns};
  }

  alignas(64) std::array<float, kArea> turned_;
  alignas(64) std::array<float, kPlain ? 16 : kArea> spare_weights_;
  Rim<kAnyAngle, kWeights> rim_;
  std::array<const float*, 2> weights_ = {};
  uint32_t stale_ = ~uint32_t{0};  // The lines of the latest plane that the other one lacks.
  Tile& tile_;
  const Terrain& terrain_;
  Offers& offers_;
  Lookahead& ahead_;
};

template <bool kAnyAngle>
void SettleAs(Tile& tile, Offers& offers, Lookahead& ahead) {
  // The update rounds by less than 4 float spacings. At these weights the margins above allow for
  // that, and the guard against lost additions can be left out.
  const Terrain& terrain = *tile.terrain;
  const float spacings = terrain.least / SpacingIn(tile);
  if (spacings >= 128 && !terrain.weights) {
    Settler<kAnyAngle, Weights::kPlain>(tile, offers, ahead).Run();
  } else if (spacings >= 32) {
    Settler<kAnyAngle, Weights::kMixed>(tile, offers, ahead).Run();
  } else {
    Settler<kAnyAngle, Weights::kGuarded>(tile, offers, ahead).Run();
  }
}

void Settle(Metric metric, Tile& tile, Offers& offers, Lookahead& ahead) {
  (metric == Metric::kAnyAngle ? SettleAs<true> : SettleAs<false>)(tile, offers, ahead);
}

void Clear(Tile& tile) {
  const Terrain& terrain = *tile.terrain;
  for (int y = 0; y < kSide; ++y) StoreUnreached(terrain.OpenRow(y), &tile.cells[y * kSide]);
}

constexpr Layout MakeLayout() {
  Layout layout{};
  for (int x = 0; x < kSide; ++x) layout.slot[x] = static_cast<uint8_t>(SlotOf(x));
  return layout;
}

const Kernel* KernelOfTarget() {
  static const Kernel kKernel = {hwy::TargetName(HWY_TARGET), MakeLayout(), Clear, Settle};
  return &kKernel;
}

}  // namespace
}  // namespace flownav::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flownav::internal {

HWY_EXPORT(KernelOfTarget);

const Kernel& ChooseKernel() { return *HWY_DYNAMIC_DISPATCH(KernelOfTarget)(); }

}  // namespace flownav::internal
#endif
