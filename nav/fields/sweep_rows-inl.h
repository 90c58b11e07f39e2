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

HWY_INLINE Bits FlagsOfEqual(Bits a, Bits b) { return hn::VecFromMask(kBits, hn::Eq(a, b)); }
HWY_INLINE Bits FlagsOfLess(Floats a, Floats b) {
  return AsBits(hn::VecFromMask(kFloats, hn::Lt(a, b)));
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
#if HWY_TARGET == HWY_AVX2
  // A lane has four columns and four bytes, so one byte from each vector puts them in order.
  constexpr hn::Repartition<uint16_t, decltype(kBits)> kHalves;
  constexpr hn::Repartition<uint8_t, decltype(kBits)> kBytes;
  const auto pair = [&](int k) {
    return hn::BitCast(kBytes, hn::OddEven(hn::BitCast(kHalves, flags.part[k + 2]),
                                           hn::BitCast(kHalves, flags.part[k])));
  };
  uint32_t columns = 0;
  hn::StoreMaskBits(kBytes, hn::MaskFromVec(hn::OddEven(pair(1), pair(0))),
                    reinterpret_cast<uint8_t*>(&columns));
  return columns;
#else
  Bits sum = hn::Zero(kBits);
  FLOWNAV_EACH_VECTOR(k) sum = hn::Or(sum, hn::And(flags.part[k], ColumnBits(k)));
  return hn::GetLane(hn::SumOfLanes(kBits, sum));
#endif
}

// The columns in which any of several rows changed.
class Changes {
 public:
#if HWY_TARGET == HWY_AVX2
  // Returns whether this row did.
  HWY_INLINE bool Add(const Row& before, const Row& after) {
    Row kept;
    FLOWNAV_EACH_VECTOR(k) kept.part[k] = FlagsOfEqual(before.part[k], after.part[k]);
    const uint32_t changed = ~ColumnsOf(kept);
    columns_ |= changed;
    return changed != 0;
  }
  HWY_INLINE uint32_t Columns() const { return columns_; }

 private:
  uint32_t columns_ = 0;
#else
  // Elsewhere ColumnsOf is too slow to call for each row.
  HWY_INLINE Changes() { FLOWNAV_EACH_VECTOR(k) bits_.part[k] = hn::Zero(kBits); }
  HWY_INLINE bool Add(const Row& before, const Row& after) {
    Bits any = hn::Zero(kBits);
    FLOWNAV_EACH_VECTOR(k) {
      const Bits change = hn::Xor(before.part[k], after.part[k]);
      any = hn::Or(any, change);
      bits_.part[k] = hn::Or(bits_.part[k], change);
    }
    return AnyBits(any);
  }
  HWY_INLINE uint32_t Columns() const {
    Row kept;
    FLOWNAV_EACH_VECTOR(k) kept.part[k] = FlagsOfEqual(bits_.part[k], hn::Zero(kBits));
    return ~ColumnsOf(kept);
  }

 private:
  Row bits_;
#endif
};

// The reverse: all ones in the lanes of `columns`.
HWY_INLINE Bits FlagsOf(uint32_t columns, int k) {
  return hn::VecFromMask(kBits, hn::TestBit(hn::Set(kBits, columns), ColumnBits(k)));
}

// Writes a row that no route has reached.
HWY_INLINE void StoreUnreached(uint32_t open, float* row) {
  FLOWNAV_EACH_VECTOR(k) StorePart(hn::Or(FlagsOf(~open, k), AsBits(Splat(kInfinity))), row, k);
}

// The lanes of `bits` moved up by one, with `first` in the gap; and moved down, with `last` in it.
// On some processors a shuffle of all lanes takes twice as long as two that keep to blocks of four.
template <class Tag>
HWY_INLINE hn::Vec<Tag> ShiftUp([[maybe_unused]] Tag tag, [[maybe_unused]] hn::Vec<Tag> bits,
                                hn::Vec<Tag> first) {
#if HWY_TARGET == HWY_SCALAR
  return first;
#else
  if constexpr (kLanes == 4) {
    return hn::CombineShiftRightBytes<12>(tag, bits, first);
  } else if constexpr (kLanes == 8) {
    return hn::CombineShiftRightBytes<12>(tag, bits, hn::ConcatLowerLower(tag, bits, first));
  } else {
    const auto from = hn::And(hn::Iota(kInts, kLanes - 1), hn::Set(kInts, kLanes - 1));
    return hn::IfThenElse(hn::FirstN(tag, 1), first,
                          hn::TableLookupLanes(bits, hn::IndicesFromVec(tag, from)));
  }
#endif
}
template <class Tag>
HWY_INLINE hn::Vec<Tag> ShiftDown([[maybe_unused]] Tag tag, [[maybe_unused]] hn::Vec<Tag> bits,
                                  hn::Vec<Tag> last) {
#if HWY_TARGET == HWY_SCALAR
  return last;
#else
  if constexpr (kLanes == 4) {
    return hn::CombineShiftRightBytes<4>(tag, last, bits);
  } else if constexpr (kLanes == 8) {
    return hn::CombineShiftRightBytes<4>(tag, hn::ConcatLowerUpper(tag, last, bits), bits);
  } else {
    const auto from = hn::And(hn::Iota(kInts, 1), hn::Set(kInts, kLanes - 1));
    return hn::IfThenElse(hn::FirstN(tag, kLanes - 1),
                          hn::TableLookupLanes(bits, hn::IndicesFromVec(tag, from)), last);
  }
#endif
}

// Each column's neighbour at x - 1, and at x + 1. `beyond` lies past the end of the row.
HWY_INLINE Bits LeftOf(const Row& row, int k, float beyond = kWall) {
  return k > 0 ? row.part[k - 1] : ShiftUp(kBits, row.part[kVectors - 1], AsBits(Splat(beyond)));
}
HWY_INLINE Bits RightOf(const Row& row, int k, float beyond = kWall) {
  return k < kVectors - 1 ? row.part[k + 1] : ShiftDown(kBits, row.part[0], AsBits(Splat(beyond)));
}

// `held`, or `offer` where that compares less. So a NaN is never taken, and never replaced.
HWY_INLINE Floats Lowered(Floats held, Floats offer) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  return hn::Min(offer, held);
#else
  return hn::IfThenElse(hn::Lt(offer, held), offer, held);
#endif
}
HWY_INLINE Floats Raised(Floats held, Floats offer) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  return hn::Max(offer, held);
#else
  return hn::IfThenElse(hn::Gt(offer, held), offer, held);
#endif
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

// The lesser of the straight and the diagonal step of update.h. A wall for `b` counts as infinity,
// and one for `a` gives a NaN, since no diagonal step may pass it.
template <bool kGuarded>
HWY_INLINE Floats OctileStep(Bits a, Bits b, const Steps& steps) {
  Bits straight = AsBits(hn::Add(AsFloats(a), steps.straight));
  Bits diagonal = AsBits(hn::Add(AsFloats(b), steps.diagonal));
  if constexpr (kGuarded) {
    straight = hn::Max(straight, AboveBits(a));
    diagonal = hn::Max(diagonal, AboveBits(b));
  }
  return Lowered(AsFloats(straight), AsFloats(diagonal));
}

// The lesser of its two steps that end between `a` and `b`. Either being a wall gives a NaN.
template <bool kGuarded>
HWY_INLINE Floats StepBetween(Bits a, Bits b, const Steps& steps) {
  // Doubling is exact, so these sums round as those of update.h do, whether fused or not.
  static_assert(kTwoThirds == 2 * kThird);
  const Floats third_of_a = hn::Mul(AsFloats(a), Splat(kThird));
  const Floats third_of_b = hn::Mul(AsFloats(b), Splat(kThird));
  const Floats near = hn::Add(hn::MulAdd(third_of_a, Splat(2), steps.near), third_of_b);
  const Floats far = hn::MulAdd(third_of_b, Splat(2), hn::Add(third_of_a, steps.far));
  const Floats between = hn::Round(AsFloats(hn::Min(AsBits(near), AsBits(far))));
  if constexpr (!kGuarded) return between;
  return AsFloats(hn::Max(AsBits(between), AboveBits(hn::Max(a, b))));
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
