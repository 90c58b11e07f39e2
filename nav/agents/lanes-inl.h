// Vectors with one agent in each lane. The arithmetic is that of vec.h, rounding for rounding.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_AGENTS_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_AGENTS_LANES_INL_H_
#undef FLOWNAV_NAV_AGENTS_LANES_INL_H_
#else
#define FLOWNAV_NAV_AGENTS_LANES_INL_H_
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "nav/agents/plan.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::tick {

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
HWY_INLINE Floats Length(const Vecs& a) { return hn::Sqrt(Dot(a, a)); }
HWY_INLINE Vecs Choose(Mask mask, const Vecs& yes, const Vecs& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

HWY_INLINE Vecs Unit(const Vecs& a) {
  const Mask has_direction = hn::Ge(Dot(a, a), All(std::numeric_limits<float>::min()));
  return Choose(has_direction, Scaled(a, All(1) / Length(a)), {All(0), All(0)});
}

// A sum over a body's contacts, in the order in which quad.h takes it.
class ContactSum {
 public:
  HWY_INLINE ContactSum() : parts_{All(0), All(0), All(0), All(0)} {}
  HWY_INLINE Floats& operator[](uint32_t contact) { return parts_[contact % 4]; }
  HWY_INLINE Floats Total() const { return (parts_[0] + parts_[2]) + (parts_[1] + parts_[3]); }

 private:
  Floats parts_[4];
};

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

HWY_INLINE void StorePoints(const Vecs& points, Vec2* to) {
  *to = {hn::GetLane(points.x), hn::GetLane(points.y)};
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

HWY_INLINE void StorePoints(const Vecs& points, Vec2* to) {
  hn::StoreInterleaved2(points.x, points.y, kFloats, &to->x);
}

#endif

HWY_INLINE Vecs LoadPoints(const Vec2* from) { return Fetch(from, InTurn{}).front(); }

}  // namespace flownav::internal::HWY_NAMESPACE::tick
HWY_AFTER_NAMESPACE();

#endif
