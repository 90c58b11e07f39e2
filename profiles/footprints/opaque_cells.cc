// The ray picks chunks, then rows, and then a row's cells as a mask of bits. All of that has a
// margin, and only says which cells to try. Each is then tried as a closed box, whose borders have
// the same bits as its neighbours' do. So no ray slips between two cells, even at a corner.
#include "profiles/footprints/opaque_cells.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flownav::internal {
namespace {

class CellCaster {
 public:
  CellCaster(const Grid& grid, const Segment& ray, WantedHit wanted)
      : grid_(grid), ray_(ray), wanted_(wanted) {
    const double per_unit = 1 / size_;
    line_ = {(ray.from - origin_) * per_unit, ray.way * per_unit};
    const double size = std::abs(ray.from.x) + std::abs(ray.from.y) + std::abs(ray.way.x) +
                        std::abs(ray.way.y) + std::abs(origin_.x) + std::abs(origin_.y);
    margin_ = size * per_unit * 0x1p-44;  // More than all the rounding here.
  }

  Impact Cast() && {
    const CellRect all = grid_.geometry().bounds();
    const Run rows = Crossed(line_.from.y, line_.way.y, {0, 1}, {0, all.rows});
    ForEachAlong(InChunks(rows), line_.way.y, [&](int chunk_y) {
      const Run band = {std::max(rows.begin, chunk_y * kSide),
                        std::min(rows.end, (chunk_y + 1) * kSide)};
      const Run columns = ColumnsIn(band, {0, all.columns});
      ForEachAlong(InChunks(columns), line_.way.x, [&](int x) { TryChunk({x, chunk_y}, band); });
    });
    return first_;
  }

 private:
  static Run InChunks(Run cells) {
    if (cells.begin >= cells.end) return {};
    return {cells.begin >> kSideBits, ((cells.end - 1) >> kSideBits) + 1};
  }

  // In the ray's direction, so that an early hit cuts short what is looked at after it.
  template <class Visit>
  void ForEachAlong(Run run, double rate, Visit visit) const {
    for (int i = 0; i < run.end - run.begin && limit_ >= 0; ++i) {
      visit(rate < 0 ? run.end - 1 - i : run.begin + i);
    }
  }

  // The rows or columns of `within` that the line may touch during `when`.
  Run Crossed(double start, double rate, Stretch when, Run within) const {
    if (when.empty()) return {};
    const double first = start + rate * when.begin;
    const double last = start + rate * when.end;
    const auto index = [&](double at) {
      return static_cast<int>(std::clamp<double>(at, within.begin, within.end));
    };
    return {index(std::min(first, last) - margin_), index(std::max(first, last) + margin_ + 1)};
  }

  Run ColumnsIn(Run rows, Run within) const {
    const Stretch when =
        StretchBetween(line_.from.y, line_.way.y, rows.begin - margin_, rows.end + margin_);
    return Crossed(line_.from.x, line_.way.x, when.Within({0, limit_}), within);
  }

  void TryChunk(Cell at, Run band) {
    const Chunk* chunk = grid_.SlotAt(at).combined.get();
    if (chunk == nullptr) return;
    const int left = at.x * kSide;
    const Stretch when =
        StretchBetween(line_.from.x, line_.way.x, left - margin_, left + kSide + margin_);
    const Run rows = Crossed(line_.from.y, line_.way.y, when.Within({0, limit_}), band);
    ForEachAlong(rows, line_.way.y, [&](int y) {
      const uint32_t opaque = chunk->Opaque(y % kSide);
      if (opaque == 0) return;
      const Run columns = ColumnsIn({y, y + 1}, {left, left + kSide});
      if (columns.begin >= columns.end) return;
      ForEachBit(opaque & BitRange(columns.begin - left, columns.end - left), [&](int x) {
        TryCell({left + x, y});
      });
    });
  }

  void TryCell(Cell cell) {
    const auto between = [&](double start, double rate, double origin, int index) {
      return StretchBetween(start, rate, origin + index * size_, origin + (index + 1) * size_);
    };
    const Stretch in_x = between(ray_.from.x, ray_.way.x, origin_.x, cell.x);
    const Stretch in_y = between(ray_.from.y, ray_.way.y, origin_.y, cell.y);
    const Stretch inside = in_x.Within(in_y).Within({0, limit_});
    if (inside.empty()) return;
    // Where several cells are met at once, a face counts before a corner, which may be no more than
    // a joint in a flat wall. Then comes the face that the ray meets more squarely.
    const bool corner = in_x.begin == in_y.begin;
    const bool squarer_x = std::abs(ray_.way.x) >= std::abs(ray_.way.y);
    const bool faces_x = corner ? squarer_x : in_x.begin > in_y.begin;
    const int rank = corner ? 2 : static_cast<int>(faces_x != squarer_x);
    if (std::tie(inside.begin, rank) >= std::tie(first_.t, rank_)) return;
    first_ = {inside.begin, faces_x ? Vec2d{-ray_.way.x, 0} : Vec2d{0, -ray_.way.y}};
    rank_ = rank;
    limit_ = wanted_ == WantedHit::kAny ? -1 : inside.begin;
  }

  const Grid& grid_;
  Segment ray_;
  WantedHit wanted_;
  Vec2d origin_ = Widen(grid_.geometry().origin);
  double size_ = grid_.geometry().cell_size;
  Segment line_;  // The ray in cells, as is the margin.
  double margin_;
  Impact first_;
  int rank_ = 0;
  double limit_ = 1;  // Nothing past this t matters.
};

}  // namespace

Impact ImpactOnCells(const Grid& grid, const Segment& ray, WantedHit wanted) {
  return CellCaster(grid, ray, wanted).Cast();
}

}  // namespace flownav::internal
