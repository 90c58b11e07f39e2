// Vectors with one agent in each lane. Every lane rounds alike at any width, and so
// does a lane whose neighbours made the vector take a longer path.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_LANES_INL_H_
#undef FLOWNAV_NAV_CROWD_LANES_INL_H_
#else
#define FLOWNAV_NAV_CROWD_LANES_INL_H_
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "nav/crowd/pack.h"
#include "nav/crowd/spot.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kPackSize>;
inline constexpr FloatTag kFloats;
inline constexpr hn::RebindToSigned<FloatTag> kInts;
inline constexpr hn::RebindToUnsigned<FloatTag> kPlaces;
inline constexpr uint32_t kLanes = hn::MaxLanes(kFloats);
inline constexpr uint32_t kAllLanes = (uint32_t{1} << kLanes) - 1;

using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<hn::RebindToSigned<FloatTag>>;
using Mask = hn::Mask<FloatTag>;

HWY_INLINE Floats All(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints AllInts(uint32_t value) { return hn::Set(kInts, static_cast<int32_t>(value)); }
HWY_INLINE Ints AsInts(Floats value) { return hn::BitCast(kInts, value); }
HWY_INLINE Ints LoadInts(const uint32_t* from) {
  return hn::BitCast(kInts, hn::LoadU(kPlaces, from));
}
HWY_INLINE void StoreInts(Ints value, uint32_t* to) {
  hn::StoreU(hn::BitCast(kPlaces, value), kPlaces, to);
}
HWY_INLINE Mask IsBelow(Ints a, Ints b) { return hn::RebindMask(kFloats, hn::Lt(a, b)); }
HWY_INLINE Mask IsSame(Ints a, Ints b) { return hn::RebindMask(kFloats, hn::Eq(a, b)); }

HWY_INLINE Mask HasAny(Ints word, uint32_t bits) {
  return hn::Not(IsSame(hn::And(word, AllInts(bits)), AllInts(0)));
}

HWY_INLINE uint32_t BitsOf(Mask mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(kFloats, mask, bits);
  return bits[0];
}
HWY_INLINE Mask MaskOf(uint32_t bits) {
  const uint8_t bytes[8] = {static_cast<uint8_t>(bits)};
  return hn::LoadMaskBits(kFloats, bytes);
}

// `value` where a < b, and zero elsewhere.
HWY_INLINE Floats WhereLess(Floats a, Floats b, Floats value) {
  return hn::IfThenElseZero(hn::Lt(a, b), value);
}
HWY_INLINE Floats Positive(Floats a) { return All(0.5f) * (a + hn::Abs(a)); }

struct Vecs {
  Floats x;
  Floats y;
};
HWY_INLINE Vecs Add(const Vecs& a, const Vecs& b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vecs Sub(const Vecs& a, const Vecs& b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vecs Scaled(const Vecs& a, Floats factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Floats Dot(const Vecs& a, const Vecs& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Floats Cross(const Vecs& a, const Vecs& b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Vecs Right(const Vecs& a) { return {hn::Neg(a.y), a.x}; }
HWY_INLINE Floats Length(const Vecs& a) { return hn::Sqrt(Dot(a, a)); }
HWY_INLINE Vecs Choose(Mask mask, const Vecs& yes, const Vecs& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

HWY_INLINE Mask HasDirection(const Vecs& a) {
  return hn::Ge(Dot(a, a), All(std::numeric_limits<float>::min()));
}
HWY_INLINE Vecs Unit(const Vecs& a) {
  return Choose(HasDirection(a), Scaled(a, All(1) / Length(a)), {All(0), All(0)});
}

HWY_INLINE Vecs Limit(const Vecs& a, Floats most) {
  const Mask over = hn::Gt(Dot(a, a), most * most);
  if (hn::AllFalse(kFloats, over)) return a;
  return Choose(over, Scaled(a, most / Length(a)), a);
}

// The way between two Spots, whose bits are held in floats.
HWY_INLINE Vecs OffsetBetween(const Vecs& from, const Vecs& to) {
  const auto along = [](Floats start, Floats end) HWY_ATTR {
    return hn::ConvertTo(kFloats, AsInts(end) - AsInts(start)) * All(1 / kSpotsPerCell);
  };
  return {along(from.x, to.x), along(from.y, to.y)};
}

// Where a body ends after `move`, which is at `spot` after `former`. See Spot's operator +.
HWY_INLINE Vecs MovedInstead(const Vecs& spot, const Vecs& former, const Vecs& move) {
  const auto along = [](Floats at, Floats before, Floats after) HWY_ATTR {
    return hn::BitCast(kFloats, AsInts(at) - hn::ConvertTo(kInts, before * All(kSpotsPerCell)) +
                                    hn::ConvertTo(kInts, after * All(kSpotsPerCell)));
  };
  return {along(spot.x, former.x, move.x), along(spot.y, former.y, move.y)};
}

// Replaces the vector in each of the lanes `bits` by `change(lane, vector)`. This is how the few
// bodies that are against a wall, or on a detour, leave the vector code and come back.
template <class Change>
HWY_INLINE Vecs ChangeLanes(uint32_t bits, const Vecs& vectors, Change change) {
  if (bits == 0) return vectors;
  PerMember<float> x;
  PerMember<float> y;
  hn::StoreU(vectors.x, kFloats, x.data());
  hn::StoreU(vectors.y, kFloats, y.data());
  for (; bits != 0; bits &= bits - 1) {
    const auto lane = static_cast<uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
    const Vec2 changed = change(lane, Vec2{x[lane], y[lane]});
    x[lane] = changed.x;
    y[lane] = changed.y;
  }
  return {hn::LoadU(kFloats, x.data()), hn::LoadU(kFloats, y.data())};
}

// Four words that stand together in a record, from one record for each lane.
struct Words {
  Floats a, b, c, d;

  HWY_INLINE Vecs front() const { return {a, b}; }
  HWY_INLINE Vecs back() const { return {c, d}; }
};

// Stands for an array of indices that count up from 0.
struct InTurn {
  constexpr size_t operator[](size_t lane) const { return lane; }
};

#if HWY_TARGET == HWY_SCALAR

template <class Record, class Indices>
HWY_INLINE Words Fetch(const Record* records, const Indices& indices, size_t offset = 0) {
  float words[4];
  std::memcpy(words, reinterpret_cast<const char*>(records + indices[0]) + offset, sizeof words);
  return {All(words[0]), All(words[1]), All(words[2]), All(words[3])};
}

#else

template <class Tag, class Record, class Indices>
HWY_INLINE hn::Vec<Tag> LoadWords(Tag tag, const Record* records, const Indices& indices,
                                  size_t lane, size_t offset) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(records + indices[lane]) + offset;
    return hn::BitCast(tag, hn::LoadU(hn::Repartition<uint8_t, Tag>(), bytes));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, LoadWords(half, records, indices, lane + 4, offset),
                       LoadWords(half, records, indices, lane, offset));
  }
}

// The 16 bytes at `offset` in each of the records. Plain loads and a transposition are several
// times as fast as the gather instructions.
template <class Record, class Indices>
HWY_INLINE Words Fetch(const Record* records, const Indices& indices, size_t offset = 0) {
  const Floats first = LoadWords(kFloats, records, indices, 0, offset);
  const Floats second = LoadWords(kFloats, records, indices, 1, offset);
  const Floats third = LoadWords(kFloats, records, indices, 2, offset);
  const Floats fourth = LoadWords(kFloats, records, indices, 3, offset);
  const Floats even_front = hn::InterleaveLower(kFloats, first, third);
  const Floats odd_front = hn::InterleaveLower(kFloats, second, fourth);
  const Floats even_back = hn::InterleaveUpper(kFloats, first, third);
  const Floats odd_back = hn::InterleaveUpper(kFloats, second, fourth);
  return {hn::InterleaveLower(kFloats, even_front, odd_front),
          hn::InterleaveUpper(kFloats, even_front, odd_front),
          hn::InterleaveLower(kFloats, even_back, odd_back),
          hn::InterleaveUpper(kFloats, even_back, odd_back)};
}

#endif

// These two store to an array of records that are two words long, or four.
template <class Record>
HWY_INLINE void Store(const Vecs& words, Record* to) {
  static_assert(sizeof(Record) == 2 * sizeof(float));
  hn::StoreInterleaved2(words.x, words.y, kFloats, reinterpret_cast<float*>(to));
}
template <class Record>
HWY_INLINE void Store(const Words& words, Record* to) {
  static_assert(sizeof(Record) == 4 * sizeof(float));
  hn::StoreInterleaved4(words.a, words.b, words.c, words.d, kFloats, reinterpret_cast<float*>(to));
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
