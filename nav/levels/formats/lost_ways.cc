// A *spot* is a square of two by two open fine cells, the least that counts as a way. It is *kept*
// if it lies on wholly open tiles. One search spreads from the kept spots through the rest, and
// each remembers the tile that it was reached from.
#include "nav/levels/formats/lost_ways.h"

#include <algorithm>
#include <array>
#include <utility>

#include "profiles/hash_tables.h"

namespace flownav::formats {
namespace {

constexpr uint16_t kWholeTile = 0xFFFF;
constexpr uint16_t kMiddleOfTile = 0x0660;
constexpr std::array<Cell, 4> kFourSteps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
constexpr std::array<uint16_t, 4> kSidesOfTile = {0x8888, 0x1111, 0xF000, 0x000F};  // Those ways.

constexpr int kShortWayRound = 6;            // Tiles. It takes 5 to pass a block of two by two.
constexpr int kDeepestNook = 2 * kFineSide;  // Steps from a kept spot.
constexpr size_t kSpotsOfATile = 9;

Cell TileOf(Cell fine) { return {fine.x / kFineSide, fine.y / kFineSide}; }

}  // namespace

class FineDrawing::Search {
 public:
  explicit Search(const FineDrawing& drawing) : drawing_(drawing) {}

  std::optional<Cell> Run() {
    const std::vector<Cell> all = SpotsNotKept();
    std::vector<Cell> front;
    for (const Cell spot : all) {
      for (const Cell step : kFourSteps) {
        const Cell next = {spot.x + step.x, spot.y + step.y};
        if (IsKept(next) && Reach(spot, TileOf(next))) front.push_back(spot);
      }
    }
    for (int depth = 1; !front.empty(); ++depth) {
      if (depth > kDeepestNook) return TileOf(front.front());
      front = Spread(front);
      if (loss_) return loss_;
    }
    for (const Cell spot : all) {
      size_t size = 0;
      if (Reach(spot, {-1, -1})) front = {spot};
      for (; !front.empty(); front = Spread(front)) size += front.size();
      if (size >= kSpotsOfATile) return TileOf(spot);
    }
    return std::nullopt;
  }

 private:
  // Of the four fine cells of `spot`, whether `accepts(bits of its tile, its own bit)` for all.
  template <class Accepts>
  bool AllCells(Cell spot, Accepts accepts) const {
    if (spot.x < 0 || spot.y < 0) return false;
    for (int i = 0; i < 4; ++i) {
      const Cell cell = {spot.x + i % 2, spot.y + i / 2};
      const int bit = cell.y % kFineSide * kFineSide + cell.x % kFineSide;
      if (!accepts(drawing_.BitsOf(TileOf(cell)), bit)) return false;
    }
    return true;
  }
  bool IsSpot(Cell spot) const {
    return AllCells(spot, [](uint16_t bits, int bit) { return (bits >> bit & 1) == 0; });
  }
  bool IsKept(Cell spot) const {
    return AllCells(spot, [](uint16_t bits, int /*bit*/) { return bits == 0; });
  }

  std::vector<Cell> SpotsNotKept() const {
    std::vector<Cell> spots;
    for (int row = 0; row < drawing_.rows_; ++row) {
      for (int column = 0; column < drawing_.columns_; ++column) {
        const uint16_t bits = drawing_.BitsOf({column, row});
        if (bits == 0 || bits == kWholeTile) continue;
        for (int y = row * kFineSide - 1; y < (row + 1) * kFineSide; ++y) {
          for (int x = column * kFineSide - 1; x < (column + 1) * kFineSide; ++x) {
            if (IsSpot({x, y})) spots.push_back({x, y});
          }
        }
      }
    }
    return spots;
  }

  static uint32_t KeyOf(Cell cell) {
    return static_cast<uint32_t>(cell.y) << 16 | static_cast<uint16_t>(cell.x);
  }

  // Returns whether it had not been reached yet.
  bool Reach(Cell spot, Cell from) {
    const auto [entry, is_new] = reached_from_.try_emplace(KeyOf(spot), from);
    if (!loss_ && entry->second != from && from.x >= 0 && !AreNear(entry->second, from)) {
      loss_ = TileOf(spot);
    }
    return is_new;
  }

  std::vector<Cell> Spread(const std::vector<Cell>& front) {
    std::vector<Cell> next_front;
    for (const Cell spot : front) {
      const Cell from = reached_from_[KeyOf(spot)];
      for (const Cell step : kFourSteps) {
        const Cell next = {spot.x + step.x, spot.y + step.y};
        if (IsSpot(next) && !IsKept(next) && Reach(next, from)) next_front.push_back(next);
      }
    }
    return next_front;
  }

  // Whether a short walk over open tiles joins two open ones.
  bool AreNear(Cell from, Cell to) const {
    constexpr int kSide = 2 * kShortWayRound + 1;
    std::array<bool, size_t{kSide}* kSide> seen = {};
    std::array<std::pair<Cell, int>, size_t{kSide} * kSide> queue;
    queue[0] = {from, 0};
    for (size_t first = 0, end = 1; first < end && queue[first].second < kShortWayRound; ++first) {
      const auto [tile, steps] = queue[first];
      for (const Cell step : kFourSteps) {
        const Cell next = {tile.x + step.x, tile.y + step.y};
        if (next == to) return true;
        const int index =
            (next.y - from.y + kShortWayRound) * kSide + next.x - from.x + kShortWayRound;
        if (drawing_.BitsOf(next) == 0 && !std::exchange(seen[index], true)) {
          queue[end++] = {next, steps + 1};
        }
      }
    }
    return false;
  }

  const FineDrawing& drawing_;
  internal::HashMap<uint32_t, Cell> reached_from_;
  std::optional<Cell> loss_;
};

FineDrawing::FineDrawing(int columns, int rows)
    : columns_(columns), rows_(rows), bits_(static_cast<size_t>(columns) * rows) {}

void FineDrawing::Set(CellRect rect, bool blocked) {
  for (int y = rect.y; y < rect.y + rect.rows; ++y) {
    uint16_t* const row = &bits_[static_cast<size_t>(y / kFineSide) * columns_];
    for (int x = rect.x; x < rect.x + rect.columns; ++x) {
      const int bit = 1 << (y % kFineSide * kFineSide + x % kFineSide);
      row[x / kFineSide] = blocked ? row[x / kFineSide] | bit : row[x / kFineSide] & ~bit;
    }
  }
}

uint16_t FineDrawing::BitsOf(Cell tile) const {
  if (!Holds(tile)) return kWholeTile;
  return bits_[static_cast<size_t>(tile.y) * columns_ + tile.x];
}

bool FineDrawing::HasThinWall(Cell tile) const {
  const uint16_t bits = BitsOf(tile);
  if (bits == 0 || (bits & kMiddleOfTile) != 0) return false;
  for (size_t i = 0; i < kFourSteps.size(); ++i) {
    const Cell beyond = {tile.x + kFourSteps[i].x, tile.y + kFourSteps[i].y};
    const bool is_thin = !Holds(beyond) || (BitsOf(beyond) & kMiddleOfTile) == 0;
    if ((bits & kSidesOfTile[i]) == kSidesOfTile[i] && is_thin) return true;
  }
  return false;
}

std::optional<Cell> FineDrawing::FindLoss() const {
  for (int y = 0; y < rows_; ++y) {
    for (int x = 0; x < columns_; ++x) {
      if (HasThinWall({x, y})) return Cell{x, y};
    }
  }
  return Search(*this).Run();
}

int64_t FineDrawing::CountPartlyBlocked() const {
  return std::ranges::count_if(bits_,
                               [](uint16_t bits) { return bits != 0 && bits != kWholeTile; });
}

bool FineDrawing::IsInHalves() const {
  // Each quarter of a tile is then like its first cell.
  return std::ranges::all_of(bits_, [](uint16_t bits) { return (bits & 0x0505) * 0x33 == bits; });
}

}  // namespace flownav::formats
