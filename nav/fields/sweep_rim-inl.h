// What the kernel reads from the four tiles beside its own, and what it offers them. Compiled once
// for each instruction set.
#if defined(FLOWNAV_SWEEP_RIM_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_SWEEP_RIM_INL_H_
#undef FLOWNAV_SWEEP_RIM_INL_H_
#else
#define FLOWNAV_SWEEP_RIM_INL_H_
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "nav/fields/sweep_kernel.h"
#include "nav/fields/sweep_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE {

enum class Weights {
  kPlain,    // All equal, and much larger than any rounding error.
  kMixed,    // Unequal, but much larger than any rounding error.
  kGuarded,  // Rounding could swallow a step.
};

HWY_INLINE void ReadLine(const float* cells, int side, float* line) {
  const Cell first = OnSide(side, 0);
  if (side < kLeft) {
    FLOWNAV_EACH_VECTOR(k) StorePart(AsBits(LoadPart(cells + first.y * kSide, k)), line, k);
  } else {
    HWY_UNROLL(32) for (int y = 0; y < kSide; ++y) {
      line[SlotOf(y)] = cells[y * kSide + SlotOf(first.x)];
    }
  }
}

HWY_INLINE void WriteColumn(const float* HWY_RESTRICT line, float* HWY_RESTRICT column) {
  HWY_UNROLL(32) for (int y = 0; y < kSide; ++y) column[y * kSide] = line[SlotOf(y)];
}

template <bool kAnyAngle, Weights kWeights>
class Rim {
 public:
  HWY_INLINE explicit Rim(const Tile& tile) : tile_(tile), terrain_(*tile.terrain) {
    if constexpr (kAnyAngle) {
      HWY_UNROLL(4) for (int side = 0; side < 4; ++side) {
        ReadHalo(side);
        const uint32_t skipped = tile.ignored_halo[side] | SeedsOfHalo(side);
        FLOWNAV_EACH_VECTOR(k) {
          const Bits node = AsBits(LoadPart(halo_[side].data(), k));
          StorePart(hn::Or(node, FlagsOf(skipped, k)), usable_[side].data(), k);
        }
      }
    }
  }

  // For each line, reads the halo node beside the line before it, which is its diagonal neighbour.
  // Seeds of the next tile are left out, because the kernel's short cuts hold only for distances
  // that have already been spread to their own neighbours.
  template <int kStep>
  HWY_INLINE void ReadDiagonals(int side, float* diagonals) const {
    const Row halo = LoadRow(halo_[side].data());
    const Row usable = LoadRow(usable_[side].data());
    FLOWNAV_EACH_VECTOR(k) {
      const Bits before = kStep > 0 ? LeftOf(usable, k) : RightOf(usable, k);
      StorePart(hn::Or(before, WallsOf(halo.part[k])), diagonals, k);
    }
  }

  // Relaxes the neighbour's line on `side` from ours, which lies on `plane_side` of `plane`.
  // Returns the nodes that gain, and writes the rest of that side's `offers`.
  uint32_t Offer(int side, const float* plane, int plane_side, Offers& offers) {
    if (terrain_.open_halo[side] == 0) return 0;
    if constexpr (!kAnyAngle) ReadHalo(side);
    alignas(64) std::array<float, kSide> line;
    ReadLine(plane, plane_side, line.data());

    const Row halo = LoadRow(halo_[side].data());
    Row own = LoadRow(line.data());
    FLOWNAV_EACH_VECTOR(k) own.part[k] = hn::Or(own.part[k], WallsOf(halo.part[k]));
    const Steps plain = StepsOf(Splat(terrain_.least));
    Row gains;
    Bits least = hn::Set(kBits, kWallBits);
    Bits greatest = hn::Zero(kBits);
    FLOWNAV_EACH_VECTOR(k) {
      const Steps steps = kPlain || !terrain_.weights
                              ? plain
                              : StepsOf(LoadPart(terrain_.weights->halo[side].data(), k));
      const Bits a = own.part[k];
      Floats best = OctileStep<kGuarded>(a, hn::Min(LeftOf(own, k), RightOf(own, k)), steps);
      if constexpr (kAnyAngle) {
        // Our diagonal node pairs with either straight neighbour, and one of those lies beyond.
        // That one may be a seed far from this tile's distances, but needs no guard even so: the
        // step then gives no less than a straight or a diagonal step does.
        best = Lowered(best,
                       StepBetween<kGuarded>(hn::Min(a, LeftOf(halo, k)), LeftOf(own, k), steps));
        best = Lowered(best,
                       StepBetween<kGuarded>(hn::Min(a, RightOf(halo, k)), RightOf(own, k), steps));
      }
      const Bits offer = AsBits(best);
      const auto gain = hn::RebindMask(kBits, hn::Lt(AsFloats(offer), AsFloats(halo.part[k])));
      StorePart(AsBits(Lowered(AsFloats(halo.part[k]), best)), offers.lines[side].data(), k);
      gains.part[k] = hn::VecFromMask(kBits, gain);
      least = hn::Min(least, hn::Or(offer, hn::Not(gains.part[k])));
      greatest = hn::Max(greatest, hn::And(offer, gains.part[k]));
    }
    if (!AnyBits(greatest)) return 0;
    offers.least[side] = hn::GetLane(AsFloats(hn::MinOfLanes(kBits, least)));
    offers.greatest[side] = hn::GetLane(AsFloats(hn::MaxOfLanes(kBits, greatest)));
    return ColumnsOf(gains);
  }

 private:
  static constexpr bool kPlain = kWeights == Weights::kPlain;
  static constexpr bool kGuarded = kWeights == Weights::kGuarded;

  HWY_INLINE void ReadHalo(int side) {
    const Tile* next = tile_.around[BlockIndex(kSideSteps[side])];
    if (next == nullptr) return StoreUnreached(terrain_.open_halo[side], halo_[side].data());
    ReadLine(next->cells.data(), side ^ 1, halo_[side].data());
  }
  HWY_INLINE uint32_t SeedsOfHalo(int side) const {
    const Tile* next = tile_.around[BlockIndex(kSideSteps[side])];
    return next != nullptr && next->seed_rows != 0 ? next->SeedsOn(side ^ 1) : 0;
  }

  using Halo = std::array<std::array<float, kSide>, 4>;
  alignas(64) Halo halo_;
  alignas(64) Halo usable_;  // The same, with walls for the nodes that are seeds or left out.
  const Tile& tile_;
  const Terrain& terrain_;
};

}  // namespace flownav::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
