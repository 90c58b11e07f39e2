// Finds each body's neighbours by scanning runs of the bins, and deals them out into packs.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_FIND_NEAR_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_FIND_NEAR_INL_H_
#undef FLOWNAV_NAV_CROWD_FIND_NEAR_INL_H_
#else
#define FLOWNAV_NAV_CROWD_FIND_NEAR_INL_H_
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include "nav/crowd/bins.h"
#include "nav/crowd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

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

// The chosen lanes of `places`, which count up, moved to the front.
HWY_INLINE Ints Compressed(Ints places, Mask chosen) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return hn::Compress(places, hn::RebindMask(kInts, chosen));
#else
  // Highway would copy its own table to the stack in each call.
  const auto set = hn::LoadU(hn::Rebind<uint8_t, FloatTag>(), kSetBits[BitsOf(chosen)].data());
  return hn::PromoteTo(kInts, set) + places - hn::Iota(kInts, 0);
#endif
}

// The searches of a vector of discs. Where to look is worked out for all at once, and listed as
// scans of one vector each. Those are then made in one loop, since no branch could foresee how many
// each run needs.
class Search {
 public:
  // For the discs whose places count up from `self`. `found` is by lane.
  HWY_INLINE Search(const Bins& bins, uint32_t self, Bins::Found* found)
      : starts_(bins.starts()),
        all_x_(bins.x()),
        all_y_(bins.y()),
        radii_(bins.radii()),
        found_(found) {
    hn::Store(hn::LoadU(kFloats, all_x_ + self), kFloats, x_.data());
    hn::Store(hn::LoadU(kFloats, all_y_ + self), kFloats, y_.data());
    hn::Store(hn::LoadU(kFloats, radii_ + self), kFloats, radius_.data());
    StoreInts(hn::Iota(kInts, static_cast<int32_t>(self)), self_.data());
    StoreInts(AllInts(0), count_.data());
  }

  // As of the last ScanListed.
  uint32_t count(uint32_t lane) const { return count_[lane]; }

  HWY_INLINE void ScanListed() {
    for (uint32_t i = 0, scans = scan_count_; i < scans; ++i) Scan(scans_[i]);
    scan_count_ = 0;
    listed_ = 0;
  }

  HWY_INLINE void InLevel(const Bins::Level& level, Mask looking) {
    const Floats range = All(kLook) * (hn::LoadU(kFloats, radius_.data()) + All(level.radius));
    const Stretch across = StretchOf(hn::LoadU(kFloats, x_.data()), range, level.low.x,
                                     level.per_unit, level.span.x, level.table.x);
    const Stretch down = StretchOf(hn::LoadU(kFloats, y_.data()), range, level.low.y,
                                   level.per_unit, level.span.y, level.table.y);
    const Ints width = AllInts(level.table.x);
    const Ints end = across.first + across.size;
    const Ints table = AllInts(level.first);
    const Ints past_table = AllInts(level.first + level.table.x * level.table.y);
    Ints row = table + hn::Mul(down.first, width);
    for (uint32_t i = 0;; ++i) {
      const Mask here = hn::And(looking, IsBelow(AllInts(i), down.size));
      if (hn::AllFalse(kFloats, here)) return;
      InBins(here, row + across.first, row + hn::Min(end, width));
      const Mask wraps = hn::And(here, IsBelow(width, end));
      if (!hn::AllFalse(kFloats, wraps)) InBins(wraps, row, row + hn::Max(end, width) - width);
      row = row + width;
      row = hn::IfThenElse(hn::Lt(row, past_table), row, table);
    }
  }

 private:
  // Bins along one axis of a table, which may wrap round.
  struct Stretch {
    Ints first;
    Ints size;
  };

  static HWY_INLINE Ints BinAt(Floats offset, float per_unit, int span) {
    const Floats bin = hn::Max(offset * All(per_unit), All(0));
    return hn::ConvertTo(kInts, hn::Min(bin, All(static_cast<float>(span - 1))));
  }

  static HWY_INLINE Stretch StretchOf(Floats at, Floats range, float low, float per_unit, int span,
                                      int table) {
    const Ints first = BinAt(at - range - All(low), per_unit, span);
    const Ints last = BinAt(at + range - All(low), per_unit, span);
    const Ints size = hn::Min(last - first + AllInts(1), AllInts(table));
    if (span == table) return {first, size};
    // A span is far below 2^24, so the quotient never rounds up to a whole number.
    const Floats laps = hn::ConvertTo(kFloats, first) / All(static_cast<float>(table));
    return {first - hn::Mul(hn::ConvertTo(kInts, laps), AllInts(table)), size};
  }

  HWY_INLINE Ints StartsOf(Ints bins) const {
    PerMember<uint32_t> indices;
    StoreInts(bins, indices.data());
    return AsInts(Fetch(starts_, indices).a);
  }

  HWY_INLINE void InBins(Mask looking, Ints first_bin, Ints end_bin) {
    Ints begin = StartsOf(first_bin);
    Ints end = StartsOf(end_bin);
    if (HWY_UNLIKELY(most_found_ >= Bins::kMostFound ||
                     !hn::AllFalse(kFloats, IsBelow(AllInts(Bins::kMostInRun), end - begin)))) {
      LimitRuns(begin, end);
    }
    looking = hn::And(looking, IsBelow(begin, end));
    do {
      if (HWY_UNLIKELY(listed_ == kMostListed)) ScanListed();
      StoreInts(begin, &begins_[listed_]);
      StoreInts(end, &ends_[listed_]);
      StoreInts(Compressed(hn::Iota(kInts, 0) + AllInts(listed_), looking), &scans_[scan_count_]);
      scan_count_ += hn::CountTrue(kFloats, looking);
      listed_ += kLanes;
      most_found_ += kLanes;
      begin = begin + AllInts(kLanes);
      looking = hn::And(looking, IsBelow(begin, end));
    } while (!hn::AllFalse(kFloats, looking));
  }

  HWY_INLINE void LimitRuns(Ints& begin, Ints& end) {
    ScanListed();
    StoreInts(begin, begins_.data());
    StoreInts(end, ends_.data());
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (count(lane) >= Bins::kMostFound) ends_[lane] = begins_[lane];
      Bins::CutToSample(begins_[lane], ends_[lane], self_[lane]);
    }
    begin = LoadInts(begins_.data());
    end = LoadInts(ends_.data());
  }

  // One vector of a run.
  HWY_INLINE void Scan(size_t scan) {
    const size_t lane = scan % kLanes;
    const size_t at = begins_[scan];
    const Vecs offset{hn::LoadU(kFloats, all_x_ + at) - All(x_[lane]),
                      hn::LoadU(kFloats, all_y_ + at) - All(y_[lane])};
    const Floats range = (hn::LoadU(kFloats, radii_ + at) + All(radius_[lane])) * All(kLook);
    const Ints places = AllInts(begins_[scan]) + hn::Iota(kInts, 0);
    const Mask others =
        hn::AndNot(IsSame(places, AllInts(self_[lane])), IsBelow(places, AllInts(ends_[scan])));
    const Mask near = hn::And(others, hn::Lt(Dot(offset, offset), range * range));
    const uint32_t count = count_[lane];
    count_[lane] = count + hn::CountTrue(kFloats, near);
    StoreInts(Compressed(places, near), found_[lane].data() + count);
  }

  static constexpr uint32_t kMostListed = 16 * kPackSize;

  alignas(32) PerMember<float> x_;
  alignas(32) PerMember<float> y_;
  alignas(32) PerMember<float> radius_;
  PerMember<uint32_t> self_;
  PerMember<uint32_t> count_;
  // A whole vector of runs is listed at a time. The scans are the indices of those that are needed.
  std::array<uint32_t, kMostListed> begins_;
  std::array<uint32_t, kMostListed> ends_;
  std::array<uint32_t, kMostListed> scans_;
  uint32_t listed_ = 0;
  uint32_t scan_count_ = 0;
  const uint32_t* starts_;
  const float* all_x_;
  const float* all_y_;
  const float* radii_;
  Bins::Found* found_;
  uint32_t most_found_ = 0;  // No count is higher.
};

inline void FindForPack(const Bins& bins, uint32_t first, uint32_t members,
                        PerMember<Bins::Found>& found, Pack& pack) {
  uint32_t depth = 0;
  for (uint32_t member = 0; member < kPackSize; member += kLanes) {
    Search search(bins, first + member, &found[member]);
    if (const uint32_t looking = members >> member & kAllLanes; looking != 0) {
      for (const Bins::Level& level : bins.levels()) search.InLevel(level, MaskOf(looking));
      search.ScanListed();
    }
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      pack.count[member + lane] = search.count(lane);
      depth = std::max(depth, search.count(lane));
    }
  }
  pack.depth = depth;
}

HWY_INLINE void FillRow(Floats listed, uint32_t i, uint32_t member, Ints self, Pack& pack) {
  const auto used = hn::Lt(AllInts(i), LoadInts(&pack.count[member]));
  StoreInts(hn::IfThenElse(used, AsInts(listed), self), &pack.rows[i].place[member]);
}

inline void FillPack(const PerMember<Bins::Found>& found, uint32_t first, Pack& pack) {
  const uint32_t depth = pack.depth;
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

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
