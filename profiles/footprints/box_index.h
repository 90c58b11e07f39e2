// Finds boxes by place, at a cost that depends on how many are near and not on how many there are.
//
// It is a stack of grids of buckets, each four times as coarse as the last. A box goes in the
// finest whose buckets are as large as it is, so in four buckets at most. The outermost buckets
// reach on for ever, for what lies off the map.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/cells.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// An Entry has a `Box bounds`, and a `uint32_t slot` that no other has. Visits are in no fixed
// order.
template <class Entry>
class BoxIndex {
 public:
  explicit BoxIndex(const GridGeometry& grid) : origin_(Widen(grid.origin)) {
    for (int i = 0; i < kLevels; ++i) {
      const int side = kFinestSide << 2 * i;
      levels_[i].per_unit = 1 / (double{grid.cell_size} * side);
      levels_[i].size = {(grid.columns + side - 1) / side, (grid.rows + side - 1) / side};
    }
  }

  void Add(const Entry& entry) {
    const int index = LevelFor(entry.bounds);
    Level& level = levels_[index];
    ForEachCell(BucketsOf(level, entry.bounds), [&](Cell at) { level.Edit(at).push_back(entry); });
    ++level.entries;
    used_ |= 1u << index;
  }

  // Each bucket is gone through once, however many of its entries go.
  void Remove(absl::Span<const Entry> entries) {
    std::vector<uint32_t> slots;
    std::vector<Bucket*> buckets;
    for (const Entry& entry : entries) {
      const int index = LevelFor(entry.bounds);
      Level& level = levels_[index];
      ForEachCell(BucketsOf(level, entry.bounds),
                  [&](Cell at) { buckets.push_back(&level.Edit(at)); });
      slots.push_back(entry.slot);
      if (--level.entries == 0) used_ &= ~(1u << index);
    }
    SortUnique(slots);
    SortUnique(buckets);
    for (Bucket* bucket : buckets) {
      std::erase_if(*bucket, [&](const Entry& entry) {
        return std::binary_search(slots.begin(), slots.end(), entry.slot);
      });
    }
  }

  // Calls `visit(entry)` once for each whose bounds touch `box`.
  template <class Visit>
  void ForEachTouching(Box box, Visit visit) const {
    ForEachBit(used_, [&](int index) {
      const Level& level = levels_[index];
      ForEachCell(BucketsOf(level, box), [&](Cell at) {
        for (const Entry& entry : level.At(at)) {
          if (!Touch(entry.bounds, box)) continue;
          // Of the buckets that both are in, only the first reports it.
          const Vec2 corner{std::max(box.low.x, entry.bounds.low.x),
                            std::max(box.low.y, entry.bounds.low.y)};
          if (level.BucketAt(InBuckets(level, Widen(corner))) == at) visit(entry);
        }
      });
    });
  }

  // Calls `visit(entry)`, perhaps more than once, for each whose bounds `ray` touches by t =
  // `limit`, and a few more. `visit` may lower `limit`; nearer ones tend to come first. Each is
  // passed to `prefetch` a little earlier, which returns whether it is wanted.
  //
  // In a large world the time goes on waiting for memory, so this takes a few buckets at once
  // through each stage, and their waits overlap.
  template <class Prefetch, class Visit>
  void ForEachAlong(const Segment& ray, const double& limit, Prefetch prefetch, Visit visit) const {
    const double size = std::abs(ray.from.x) + std::abs(ray.from.y) + std::abs(ray.way.x) +
                        std::abs(ray.way.y) + std::abs(origin_.x) + std::abs(origin_.y);
    const double margin = size * 0x1p-46;  // More than all the rounding here.
    absl::InlinedVector<const Bucket*, kBucketsAtOnce> buckets;
    absl::InlinedVector<std::pair<double, const Entry*>, kEntriesAtOnce> met;
    const auto visit_met = [&] {
      for (const auto& [t, entry] : met) {
        if (t <= limit) visit(*entry);
      }
      met.clear();
    };
    const auto look = [&] {
      for (const Bucket* bucket : buckets) PrefetchEntries(*bucket);
      for (const Bucket* bucket : buckets) {
        for (const Entry& entry : *bucket) {
          const Vec2d low = Widen(entry.bounds.low) - Vec2d{margin, margin};
          const Vec2d high = Widen(entry.bounds.high) + Vec2d{margin, margin};
          const Stretch inside = StretchInBox(ray, low, high).Within({0, limit});
          if (!inside.empty() && prefetch(entry)) met.emplace_back(inside.begin, &entry);
          if (met.size() == kEntriesAtOnce) visit_met();
        }
      }
      visit_met();
      buckets.clear();
    };
    ForEachBit(used_, [&](int index) {
      const Level& level = levels_[index];
      const Segment line{InBuckets(level, ray.from), ray.way * level.per_unit};
      const double pad = 2 * margin * level.per_unit;
      ForEachCrossed(line.from.y, line.way.y, level.size.y, pad, {0, 1}, limit,
                     [&](int y, Stretch row) {
                       ForEachCrossed(line.from.x, line.way.x, level.size.x, pad, row, limit,
                                      [&](int x, Stretch) {
                                        buckets.push_back(&level.At({x, y}));
                                        PrefetchMemory(*buckets.back());
                                        if (buckets.size() == kBucketsAtOnce) look();
                                      });
                     });
    });
    look();
  }

  // Asks for the buckets that `box` would go in; or, once those are here, for their entries.
  HWY_INLINE void Prefetch(Box box, bool entries) const {
    const Level& level = levels_[LevelFor(box)];
    const CellRect buckets = BucketsOf(level, box);
    for (int i = 0; level.entries > 0 && i < buckets.columns * buckets.rows; ++i) {
      const Bucket& bucket =
          level.At({buckets.x + i % buckets.columns, buckets.y + i / buckets.columns});
      entries ? PrefetchEntries(bucket) : PrefetchMemory(bucket);
    }
  }

 private:
  static constexpr int kFinestSide = 16;  // Cells.
  static constexpr int kLevels = 6;       // The last has one bucket on the largest grid.
  static constexpr int kPageSide = 16;    // Buckets.

  static constexpr size_t kBucketsAtOnce = 6;
  static constexpr size_t kEntriesAtOnce = 24;  // Any more would have to be allocated.

  using Bucket = std::vector<Entry>;
  using Page = std::array<Bucket, kPageSide * kPageSide>;

  static HWY_INLINE void PrefetchEntries(const Bucket& bucket) {
    PrefetchBytes(bucket.data(), std::min<size_t>(bucket.size(), 8) * sizeof(Entry));
  }

  static int Along(double at, int size) {
    return static_cast<int>(std::clamp<double>(at, 0, size - 1));
  }

  struct Level {
    double per_unit = 0;
    Cell size;
    int entries = 0;
    std::vector<std::unique_ptr<Page>> pages;

    Cell BucketAt(Vec2d point) const { return {Along(point.x, size.x), Along(point.y, size.y)}; }
    int PageOf(Cell at) const {
      return at.y / kPageSide * (size.x / kPageSide + 1) + at.x / kPageSide;
    }
    static int PlaceOf(Cell at) { return at.y % kPageSide * kPageSide + at.x % kPageSide; }

    const Bucket& At(Cell at) const {
      static const Bucket kEmpty;
      const Page* page = pages[PageOf(at)].get();
      return page != nullptr ? (*page)[PlaceOf(at)] : kEmpty;
    }
    Bucket& Edit(Cell at) {
      pages.resize(PageOf(size) + 1);
      std::unique_ptr<Page>& page = pages[PageOf(at)];
      if (!page) page = std::make_unique<Page>();
      return (*page)[PlaceOf(at)];
    }
  };

  // Calls `visit(index, stretch)` for the rows or columns of buckets that a line is in during
  // `when`, in its order, as far as `limit`.
  template <class Visit>
  static void ForEachCrossed(double start, double rate, int size, double pad, Stretch when,
                             const double& limit, Visit visit) {
    const int step = rate < 0 ? -1 : 1;
    const int last = Along(start + rate * when.end + step * pad, size);
    for (int at = Along(start + rate * when.begin - step * pad, size);; at += step) {
      const Stretch inside = StretchBetween(start, rate, at == 0 ? -kEndless : at - pad,
                                            at == size - 1 ? kEndless : at + 1 + pad)
                                 .Within(when);
      if (!inside.empty()) {
        if (inside.begin > limit) return;
        visit(at, inside);
      }
      if (at == last) return;
    }
  }

  Vec2d InBuckets(const Level& level, Vec2d point) const {
    return (point - origin_) * level.per_unit;
  }

  CellRect BucketsOf(const Level& level, Box box) const {
    const Cell first = level.BucketAt(InBuckets(level, Widen(box.low)));
    const Cell last = level.BucketAt(InBuckets(level, Widen(box.high)));
    return Between(first.x, first.y, last.x + 1, last.y + 1);
  }

  int LevelFor(Box box) const {
    const Vec2d size = Widen(box.high) - Widen(box.low);
    int index = 0;
    while (index + 1 < kLevels && std::max(size.x, size.y) * levels_[index].per_unit > 1) ++index;
    return index;
  }

  Vec2d origin_;
  std::array<Level, kLevels> levels_;
  uint32_t used_ = 0;  // The levels that have an entry.
};

}  // namespace flownav::internal
