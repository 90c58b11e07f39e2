// Finds each body's neighbours by scanning runs of the bins, and deals them out into packs.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_AGENTS_FIND_NEAR_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_AGENTS_FIND_NEAR_INL_H_
#undef FLOWNAV_NAV_AGENTS_FIND_NEAR_INL_H_
#else
#define FLOWNAV_NAV_AGENTS_FIND_NEAR_INL_H_
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include "nav/agents/bins.h"
#include "nav/agents/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::tick {

// For each eight bits, which are set.
inline constexpr std::array<PerMember<uint8_t>, 256> kSetBits = [] {
  std::array<PerMember<uint8_t>, 256> all{};
  for (uint32_t bits = 0; bits < all.size(); ++bits) {
    for (uint8_t bit = 0, count = 0; bit < kPackSize; ++bit) {
      if ((bits >> bit & 1) != 0) all[bits][count++] = bit;
    }
  }
  return all;
}();

class Search {
 public:
  HWY_INLINE Search(const Bins& bins, Disc disc, uint32_t self, Bins::Found& found)
      : center_{All(disc.center.x), All(disc.center.y)},
        radius_(All(disc.radius)),
        columns_(bins.columns()),
        self_(self),
        found_(found.data()) {}

  HWY_INLINE void Scan(uint32_t begin, uint32_t end) {
    if (HWY_UNLIKELY(count_ >= Bins::kMostFound)) return;
    if (HWY_UNLIKELY(end - begin > Bins::kMostInRun)) {
      begin = Bins::StartOfSample(begin, end, self_);
      end = begin + Bins::kMostInRun;
    }
    // An empty run is scanned too, which costs less than a branch that cannot be foreseen.
    do {
      ScanOnce(begin, end);
      begin += kLanes;
    } while (begin < end);
  }

  uint32_t count() const { return count_; }

 private:
  HWY_INLINE void ScanOnce(uint32_t begin, uint32_t end) {
    const Vecs others{hn::LoadU(kFloats, columns_.x + begin), hn::LoadU(kFloats, columns_.y + begin)};
    const Vecs offset = Sub(others, center_);
    const Floats range = (hn::LoadU(kFloats, columns_.radius + begin) + radius_) * All(kLook);
    const uint32_t in_run = (uint32_t{1} << std::min(kLanes, end - begin)) - 1;
    const uint32_t itself = uint32_t{1} << std::min(kLanes, self_ - begin);
    const uint32_t near = BitsOf(hn::Lt(Dot(offset, offset), range * range)) & in_run & ~itself;
    const auto lanes = hn::LoadU(hn::Rebind<uint8_t, FloatTag>(), kSetBits[near].data());
    StoreInts(hn::PromoteTo(kInts, lanes) + AllInts(begin), found_ + count_);
    count_ += static_cast<uint32_t>(hwy::PopCount(near));
  }

  Vecs center_;
  Floats radius_;
  Bins::Columns columns_;
  uint32_t self_;
  uint32_t* found_;
  uint32_t count_ = 0;
};

HWY_INLINE uint32_t FindNear(const Bins& bins, Disc disc, uint32_t self, Bins::Found& found) {
  Search search(bins, disc, self, found);
  for (const Bins::Level& level : bins.levels()) {
    const Bins::Window window = level.WindowRound(disc);
    const int width = level.table.x;
    const int height = level.table.y;
    const uint32_t* rows = bins.starts() + level.first;
    for (int i = 0, y = window.y; i < window.rows; ++i, y = y + 1 < height ? y + 1 : 0) {
      const uint32_t* row = rows + static_cast<ptrdiff_t>(y) * width;
      search.Scan(row[window.begin], row[std::min(window.end, width)]);
      if (HWY_UNLIKELY(window.end > width)) search.Scan(row[0], row[window.end - width]);
    }
  }
  return search.count();
}

inline void FindForPack(const Bins& bins, uint32_t first, uint32_t members,
                        PerMember<Bins::Found>& found, Pack& pack) {
  for (uint32_t i = 0; i < kPackSize; ++i) {
    const bool looks = (members >> i & 1) != 0;
    pack.count[i] = looks ? FindNear(bins, bins.disc(first + i), first + i, found[i]) : 0;
  }
}

HWY_INLINE void FillRow(Floats listed, uint32_t i, uint32_t member, Ints self, Pack& pack) {
  const auto used = hn::Lt(AllInts(i), LoadInts(&pack.count[member]));
  Pack::Row& row = pack.rows[i];
  StoreInts(hn::IfThenElse(used, AsInts(listed), self), &row.place[member]);
  hn::Store(All(0), kFloats, &row.reach[member]);
  hn::Store(All(0), kFloats, &row.share[member]);
}

inline void FillPack(const PerMember<Bins::Found>& found, uint32_t first, Pack& pack) {
  uint32_t depth = 0;
  for (const uint32_t count : pack.count) depth = std::max(depth, count);
  pack.depth = depth;
  for (uint32_t member = 0; member < kPackSize; member += kLanes) {
    const Ints self = hn::Iota(kInts, static_cast<int32_t>(first + member));
    for (uint32_t i = 0; i < depth; i += 4) {
      const Words listed = Fetch(&found[member], InTurn{}, i * sizeof(uint32_t));
      FillRow(listed.a, i, member, self, pack);
      FillRow(listed.b, i + 1, member, self, pack);
      FillRow(listed.c, i + 2, member, self, pack);
      FillRow(listed.d, i + 3, member, self, pack);
    }
  }
}

}  // namespace flownav::internal::HWY_NAMESPACE::tick
HWY_AFTER_NAMESPACE();

#endif
