// Rows of a tile as vectors, and the update on them. Compiled once for each instruction set.
//
// Distances travel as their bits: floats that are not negative order as unsigned integers do, with
// walls above them all, so an integer minimum skips walls and an OR with all ones makes one.
#if defined(FLOWNAV_SWEEP_ROWS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_SWEEP_ROWS_INL_H_
#undef FLOWNAV_SWEEP_ROWS_INL_H_
#else
#define FLOWNAV_SWEEP_ROWS_INL_H_
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "nav/fields/tile.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kBits;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;
using Bits = hn::Vec<decltype(kBits)>;

inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
inline constexpr int kVectors = kSide / kLanes;
static_assert(!HWY_HAVE_SCALABLE, "add this target to HWY_DISABLED_TARGETS: its width is unknown");
static_assert(kLanes % 4 == 0 || HWY_TARGET == HWY_SCALAR, "Transpose moves blocks of four");

// Lane l of vector k holds column l * kVectors + k.
constexpr int SlotOf(unsigned x) { return static_cast<int>(x % kVectors * kLanes + x / kVectors); }
constexpr int ColumnOf(unsigned slot) {
  return static_cast<int>(slot % kLanes * kVectors + slot / kLanes);
}

#define FLOWNAV_EACH_VECTOR(k) HWY_UNROLL(8) for (int k = 0; (k) < kVectors; ++(k))

struct Row {
  // For NEON, g++ cannot compile the implicit constructor.
  HWY_INLINE Row() {}
  Bits part[kVectors];
};

HWY_INLINE Floats AsFloats(Bits bits) { return hn::BitCast(kFloats, bits); }
HWY_INLINE Bits AsBits(Floats floats) { return hn::BitCast(kBits, floats); }
HWY_INLINE Floats Splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats LoadPart(const float* row, int k) { return hn::Load(kFloats, row + k * kLanes); }
HWY_INLINE void StorePart(Bits bits, float* row, int k) {
  hn::Store(AsFloats(bits), kFloats, row + k * kLanes);
}
HWY_INLINE Row LoadRow(const float* values) {
  Row row;
  FLOWNAV_EACH_VECTOR(k) row.part[k] = AsBits(LoadPart(values, k));
  return row;
}
HWY_INLINE bool AnyBits(Bits bits) { return !hn::AllTrue(kBits, hn::Eq(bits, hn::Zero(kBits))); }

// All ones on walls, and zero elsewhere.
HWY_INLINE Bits WallsOf(Bits bits) {
  return hn::BitCast(kBits, hn::BroadcastSignBit(hn::BitCast(kInts, bits)));
}

// The bit of each lane's column.
HWY_INLINE Bits ColumnBits(int k) {
  alignas(64) static constexpr std::array<uint32_t, kSide> kColumnBits = [] {
    std::array<uint32_t, kSide> bits{};
    for (int slot = 0; slot < kSide; ++slot) bits[slot] = uint32_t{1} << ColumnOf(slot);
    return bits;
  }();
  return hn::Load(kBits, kColumnBits.data() + k * kLanes);
}

// The columns in which `flags` is all ones rather than zero.
HWY_INLINE uint32_t ColumnsOf(const Row& flags) {
  Bits sum = hn::Zero(kBits);
  FLOWNAV_EACH_VECTOR(k) sum = hn::Or(sum, hn::And(flags.part[k], ColumnBits(k)));
  return hn::GetLane(hn::SumOfLanes(kBits, sum));
}

// The reverse: all ones in the lanes of `columns`.
HWY_INLINE Bits FlagsOf(uint32_t columns, int k) {
  return hn::VecFromMask(kBits, hn::TestBit(hn::Set(kBits, columns), ColumnBits(k)));
}

// Writes a row that no route has reached.
HWY_INLINE void StoreUnreached(uint32_t open, float* row) {
  FLOWNAV_EACH_VECTOR(k) StorePart(hn::Or(FlagsOf(~open, k), AsBits(Splat(kInfinity))), row, k);
}

template <int kBy>
HWY_INLINE Bits RotateLanes(Bits bits) {
  const auto from = hn::And(hn::Iota(kInts, kLanes + kBy), hn::Set(kInts, kLanes - 1));
  return hn::TableLookupLanes(bits, hn::IndicesFromVec(kBits, from));
}

// Each column's neighbour at x - 1, and at x + 1. `beyond` lies past the end of the row.
HWY_INLINE Bits LeftOf(const Row& row, int k, float beyond = kWall) {
  if (k > 0) return row.part[k - 1];
  return hn::IfThenElse(hn::FirstN(kBits, 1), AsBits(Splat(beyond)),
                        RotateLanes<-1>(row.part[kVectors - 1]));
}
HWY_INLINE Bits RightOf(const Row& row, int k, float beyond = kWall) {
  if (k < kVectors - 1) return row.part[k + 1];
  return hn::IfThenElse(hn::FirstN(kBits, kLanes - 1), RotateLanes<1>(row.part[0]),
                        AsBits(Splat(beyond)));
}

// What each kind of step costs from the nodes of one vector.
struct Steps {
  Floats straight, diagonal, near, far;
};
HWY_INLINE Steps StepsOf(Floats weight) {
  return {weight, hn::Round(hn::Mul(weight, Splat(kRoot2))), hn::Mul(weight, Splat(kNearLength)),
          hn::Mul(weight, Splat(kFarLength))};
}

HWY_INLINE Bits AboveBits(Bits bits) {
  const Floats x = AsFloats(bits);
  return AsBits(hn::Add(x, hn::Max(Splat(1), hn::Mul(x, Splat(kGuard)))));
}

// Candidate() of update.h. A wall for `b` counts as infinity. For `a`, the caller masks the result.
template <bool kAnyAngle, bool kGuarded>
HWY_INLINE Bits Relax(Bits a_bits, Bits b_bits, const Steps& steps) {
  const Floats a = AsFloats(a_bits);
  const Floats b = AsFloats(b_bits);
  Bits straight = AsBits(hn::Add(a, steps.straight));
  Bits diagonal = AsBits(hn::Add(b, steps.diagonal));
  if constexpr (kGuarded) {
    straight = hn::Max(straight, AboveBits(a_bits));
    diagonal = hn::Max(diagonal, AboveBits(b_bits));
  }
  const Bits octile = hn::Min(straight, diagonal);
  if constexpr (!kAnyAngle) return octile;

  const Floats third = Splat(kThird);
  const Floats rest = Splat(kTwoThirds);
  const Floats near = hn::Add(hn::Add(hn::Mul(a, rest), steps.near), hn::Mul(b, third));
  const Floats far = hn::Add(hn::Add(hn::Mul(a, third), steps.far), hn::Mul(b, rest));
  Bits between = AsBits(hn::Round(AsFloats(hn::Min(AsBits(near), AsBits(far)))));
  if constexpr (kGuarded) between = hn::Max(between, AboveBits(hn::Max(a_bits, b_bits)));
  return hn::Min(octile, between);
}

#if HWY_TARGET != HWY_SCALAR
// Four nodes from each of several rows: those whose slots are `slot`, `slot + 4` and so on.
template <class Tag>
HWY_INLINE hn::Vec<Tag> LoadFours(Tag tag, const float* from, int slot) {
  constexpr int kCount = static_cast<int>(hn::MaxLanes(Tag()));
  if constexpr (kCount == 4) {
    return hn::Load(tag, from + ColumnOf(slot) * kSide);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, LoadFours(half, from, slot + kCount / 2), LoadFours(half, from, slot));
  }
}
#endif

// Swaps the axes of a tile. Loads move the blocks of four, so no shuffle has to cross one.
HWY_NOINLINE inline void Transpose(const float* HWY_RESTRICT from, float* HWY_RESTRICT to) {
#if HWY_TARGET == HWY_SCALAR
  for (int i = 0; i < kArea; ++i) to[i] = from[i % kSide * kSide + i / kSide];
#else
  constexpr hn::Repartition<uint64_t, decltype(kFloats)> kPairs;
  for (int k = 0; k < kVectors; ++k) {
    HWY_UNROLL(8) for (int j = 0; j < kSide; j += 4) {
      const float* first = from + k * kSide + j;
      const Floats r0 = LoadFours(kFloats, first, 0);
      const Floats r1 = LoadFours(kFloats, first, 1);
      const Floats r2 = LoadFours(kFloats, first, 2);
      const Floats r3 = LoadFours(kFloats, first, 3);
      const auto low01 = hn::BitCast(kPairs, hn::InterleaveLower(kFloats, r0, r1));
      const auto low23 = hn::BitCast(kPairs, hn::InterleaveLower(kFloats, r2, r3));
      const auto high01 = hn::BitCast(kPairs, hn::InterleaveUpper(kFloats, r0, r1));
      const auto high23 = hn::BitCast(kPairs, hn::InterleaveUpper(kFloats, r2, r3));
      const auto out = [&](int slot) { return to + ColumnOf(j + slot) * kSide; };
      StorePart(hn::BitCast(kBits, hn::InterleaveLower(kPairs, low01, low23)), out(0), k);
      StorePart(hn::BitCast(kBits, hn::InterleaveUpper(kPairs, low01, low23)), out(1), k);
      StorePart(hn::BitCast(kBits, hn::InterleaveLower(kPairs, high01, high23)), out(2), k);
      StorePart(hn::BitCast(kBits, hn::InterleaveUpper(kPairs, high01, high23)), out(3), k);
    }
  }
#endif
}

}  // namespace flownav::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
