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
  Settler(Tile& tile, Offers& offers, Lookahead& ahead)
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
    Transpose(Plane(axis ^ 1), Plane(axis));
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
    Work work;
    uint32_t rows = 0;
    uint32_t columns = 0;
    const float* cells = tile_.cells.data();
    for (uint32_t left = std::exchange(tile_.seed_rows, 0); left != 0; left &= left - 1) {
      const int y = std::countr_zero(left);
      uint32_t seeds = std::exchange(tile_.seeds[y], 0);
      rows |= static_cast<uint32_t>(seeds != 0) << y;
      columns |= seeds;
      // Most seeds came over a side. Those on the first and last lines are not worth a test.
      if (axis == 1) seeds &= ~kEndLines;
      if (axis == 0 && (kEndLines >> y & 1) != 0) continue;
      for (; kPlain && seeds != 0; seeds &= seeds - 1) {
        const int x = std::countr_zero(seeds);
        const float seed = cells[y * kSide + SlotOf(x)];
        const auto above = [&](int by) {
          const int to = (axis == 0 ? y : x) + by;
          const float next =
              axis == 0 ? cells[to * kSide + SlotOf(x)] : cells[y * kSide + SlotOf(to)];
          return static_cast<uint32_t>(next > seed) << (axis == 0 ? y : x);
        };
        work.forward |= above(1);
        work.back |= above(-1);
      }
    }
    seeded = axis == 0 ? Area{rows, columns} : Area{columns, rows};
    const uint32_t untested = kPlain ? seeded.lines & kEndLines : seeded.lines;
    return {work.forward | untested, work.back | untested};
  }

  void NoteEnds(int axis, uint32_t lines) {
    offers_.changed[2 * axis] |= (lines & 1) != 0;
    offers_.changed[2 * axis + 1] |= (lines & kLastLine) != 0;
  }

  // Returns what it lowered.
  Area SweepBothWays(int axis, Work work) {
    uint32_t lowered = 0;
    Row changes;
    FLOWNAV_EACH_VECTOR(k) changes.part[k] = hn::Zero(kBits);
    do {
      const uint32_t ahead = Sweep<1>(axis, work.forward & ~kLastLine, changes);
      const uint32_t behind =
          Sweep<-1>(axis, (work.back | (kPlain ? 0 : ahead)) & ~uint32_t{1}, changes);
      lowered |= ahead | behind;
      work = {.forward = behind};
    } while (!kPlain && work.forward != 0);
    if (lowered == 0) return {};
    FLOWNAV_EACH_VECTOR(k) {
      changes.part[k] = hn::VecFromMask(kBits, hn::Eq(changes.part[k], hn::Zero(kBits)));
    }
    return {lowered, ~ColumnsOf(changes)};
  }

  // Offers each line of `sources` to the next, and carries on for as long as lines fall. Returns
  // those that did.
  template <int kStep>
  HWY_INLINE uint32_t Sweep(int axis, uint32_t sources, Row& changes) {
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
      for (bool more = true; more;) {
        sources &= ~(uint32_t{1} << y);
        y += kStep;
        float* line = cells + y * kSide;
        // Hiding the nodes that lie behind this line's walls rules out both the steps into those
        // walls and the diagonal steps past them.
        FLOWNAV_EACH_VECTOR(k) {
          last.part[k] = hn::Or(last.part[k], WallsOf(AsBits(LoadPart(line, k))));
        }
        const Row from = last;
        Bits any = hn::Zero(kBits);
        FLOWNAV_EACH_VECTOR(k) {
          const Bits b = hn::Min(LeftOf(from, k, beside(0, y)), RightOf(from, k, beside(1, y)));
          const Steps steps = kPlain ? plain : StepsOf(LoadPart(weights_[axis] + y * kSide, k));
          const Bits candidate =
              hn::Or(Relax<kAnyAngle, kGuarded>(from.part[k], b, steps), WallsOf(from.part[k]));
          const Bits before = AsBits(LoadPart(line, k));
          last.part[k] = hn::Min(before, candidate);
          StorePart(last.part[k], line, k);
          const Bits change = hn::Xor(before, last.part[k]);
          any = hn::Or(any, change);
          changes.part[k] = hn::Or(changes.part[k], change);
        }
        lowered |= static_cast<uint32_t>(AnyBits(any)) << y;
        more = ((lowered | sources) & ~(kStep > 0 ? kLastLine : 1)) >> y & 1;
      }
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
    const Floats least = hn::Neg(most);
    Row rises;
    Row falls;
    FLOWNAV_EACH_VECTOR(k) rises.part[k] = falls.part[k] = hn::Zero(kBits);
    for (; lines != 0; lines &= lines - 1) {
      const Row row = LoadRow(cells + std::countr_zero(lines) * kSide);
      FLOWNAV_EACH_VECTOR(k) {
        // Walls, and two unreached nodes, give a NaN, which is neither.
        const Floats rise = hn::Sub(AsFloats(RightOf(row, k)), AsFloats(row.part[k]));
        rises.part[k] = hn::Or(rises.part[k], AsBits(hn::VecFromMask(kFloats, hn::Gt(rise, most))));
        falls.part[k] =
            hn::Or(falls.part[k], AsBits(hn::VecFromMask(kFloats, hn::Lt(rise, least))));
      }
    }
    return {.forward = ColumnsOf(rises) & updated.columns,
            .back = ColumnsOf(falls) << 1 & updated.columns};
  }

  alignas(64) std::array<float, kArea> turned_;
  alignas(64) std::array<float, kPlain ? 16 : kArea> spare_weights_;
  Rim<kAnyAngle, kWeights> rim_;
  std::array<const float*, 2> weights_ = {};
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
