// Four floats in one vector. There are always four, on every instruction set, and sums are taken in
// one fixed order, so the bits never vary.
//
// Highway is not used here: its widths differ between targets, and these few operations are in the
// base instruction set of every processor, so they need no dispatch and can be inlined anywhere.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace flownav::internal {

#if defined(__GNUC__)

using Quad = float __attribute__((vector_size(16)));

// `value` where a < b, and zero elsewhere.
inline Quad WhereLess(Quad a, Quad b, Quad value) { return a < b ? value : Quad{}; }

#else

struct Quad : std::array<float, 4> {};

#define FLOWNAV_LANEWISE(op)                                         \
  inline Quad operator op(Quad a, Quad b) {                          \
    return {a[0] op b[0], a[1] op b[1], a[2] op b[2], a[3] op b[3]}; \
  }
FLOWNAV_LANEWISE(+)
FLOWNAV_LANEWISE(-)
FLOWNAV_LANEWISE(*)
FLOWNAV_LANEWISE(/)
#undef FLOWNAV_LANEWISE

inline Quad WhereLess(Quad a, Quad b, Quad value) {
  for (int i = 0; i < 4; ++i) value[i] = a[i] < b[i] ? value[i] : 0;
  return value;
}

#endif

inline Quad Four(float value) { return Quad{value, value, value, value}; }
template <class Make>
Quad FourOf(Make make) {
  return Quad{make(0), make(1), make(2), make(3)};
}
inline Quad LoadFour(const float* values) {
  Quad quad;
  std::memcpy(&quad, values, sizeof quad);
  return quad;
}

struct Points {
  Quad x;
  Quad y;
};
// The four points to which `find(i)` points.
template <class Find>
Points PointsOf(Find find) {
#if defined(__SSE2__)
  const auto pair = [&](int i) {
    const auto at = [&](int lane) { return reinterpret_cast<const __m64*>(find(lane)); };
    return _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), at(i)), at(i + 1));
  };
  const __m128 low = pair(0);
  const __m128 high = pair(2);
  return {_mm_shuffle_ps(low, high, 0x88), _mm_shuffle_ps(low, high, 0xdd)};
#else
  return {FourOf([&](int i) { return find(i)->x; }), FourOf([&](int i) { return find(i)->y; })};
#endif
}

inline float Sum(Quad a) { return (a[0] + a[2]) + (a[1] + a[3]); }

inline Quad Sqrt(Quad a) {
#if defined(__SSE2__)
  return _mm_sqrt_ps(a);
#else
  return FourOf([&](int i) { return std::sqrt(a[i]); });
#endif
}

}  // namespace flownav::internal
