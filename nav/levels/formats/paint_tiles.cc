#include "nav/levels/formats/paint_tiles.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/tile_cover.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

// The cells while layers are laid over each other. Each holds the rank of its cost, which takes
// half the room of a float. Rank 0 is the cost of 1, which gives way to any other.
class CostCanvas {
 public:
  using Rank = uint16_t;

  // `costs` is by rank: 1, and then rising up to kImpassable.
  CostCanvas(const GridGeometry& grid, std::vector<float> costs, bool starts_blocked)
      : grid_(grid),
        costs_(std::move(costs)),
        background_(starts_blocked ? RankOf(kImpassable) : 0),
        bands_((grid.rows + kChunkSide - 1) / kChunkSide) {}

  Rank RankOf(float cost) const {
    if (cost == 1) return 0;
    return std::lower_bound(costs_.begin() + 1, costs_.end(), cost) - costs_.begin();
  }

  void Open(CellRect rect) {
    for (int y = rect.y; y < rect.y + rect.rows; ++y) std::fill_n(Row(y) + rect.x, rect.columns, 0);
  }

  void Raise(CellRect rect, Rank rank) {
    for (int y = rect.y; y < rect.y + rect.rows; ++y) {
      Rank* const cells = Row(y) + rect.x;
      for (int i = 0; i < rect.columns; ++i) cells[i] = std::max(cells[i], rank);
    }
  }

  // Returns whether any cell is open.
  absl::StatusOr<bool> MoveTo(GridProfile& profile) && {
    const Rank blocked = RankOf(kImpassable);
    bool any_open = false;
    std::vector<float> costs;
    for (size_t i = 0; i < bands_.size(); ++i) {
      const std::vector<Rank> band = std::move(bands_[i]);
      const CellRect rect = RectOf(i);
      if (band.empty()) {
        any_open |= background_ != blocked;
        if (background_ == blocked) FLOWNAV_RETURN_IF_ERROR(profile.BlockRect(rect));
        continue;
      }
      any_open = any_open || *std::min_element(band.begin(), band.end()) != blocked;
      costs.resize(band.size());
      std::transform(band.begin(), band.end(), costs.begin(), [&](Rank r) { return costs_[r]; });
      FLOWNAV_RETURN_IF_ERROR(profile.WriteCells(rect, costs));
    }
    return any_open;
  }

 private:
  CellRect RectOf(size_t band) const {
    const int y = static_cast<int>(band) * kChunkSide;
    return {0, y, grid_.columns, std::min(kChunkSide, grid_.rows - y)};
  }

  Rank* Row(int y) {
    std::vector<Rank>& band = bands_[y / kChunkSide];
    if (band.empty()) band.assign(grid_.columns * RectOf(y / kChunkSide).rows, background_);
    return &band[y % kChunkSide * grid_.columns];
  }

  GridGeometry grid_;
  std::vector<float> costs_;
  Rank background_;
  std::vector<std::vector<Rank>> bands_;  // A row of chunks each. Empty until it is painted.
};

std::string ClassNameOf(const Traits& traits, const MapInfo& info) {
  if (traits.value < 0) return traits.classes.empty() ? "" : traits.classes.front();
  const MapValue& value = info.values[traits.value];
  return value.name.empty() ? std::to_string(value.value) : value.name;
}

}  // namespace

absl::StatusOr<bool> PaintTiles(const MapDescription& map, const Census& census, Judge& judge,
                                GridProfile& profile) {
  std::vector<std::vector<Verdict>> verdicts(map.sheets.size());
  std::set<float> costs = {kImpassable};
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    for (const auto [kind, tiles] : census[i]) {
      verdicts[i].push_back(judge.OfTiles(map.sheets[i], map.kinds[kind].traits, tiles));
      if (verdicts[i].back().cost != 1) costs.insert(verdicts[i].back().cost);
    }
  }
  if (costs.size() >= kMaxValues) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "%s: the tiles' different costs reach the limit of %d", map.file, kMaxValues));
  }
  std::vector<float> by_rank = {1};
  by_rank.insert(by_rank.end(), costs.begin(), costs.end());

  CostCanvas canvas(profile.grid(), std::move(by_rank),
                    !map.ground_boxes.empty() || map.ground_lattice);
  TileCover cover(map, profile.grid());
  cover.Ground([&](CellRect rect) { canvas.Open(rect); });

  struct Stroke {
    CostCanvas::Rank rank = 0;
    bool shapes_block = false;
  };
  std::vector<Stroke> strokes(map.kinds.size());
  const CostCanvas::Rank blocked = canvas.RankOf(kImpassable);
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    for (size_t k = 0; k < census[i].size(); ++k) {
      strokes[census[i][k].kind] = {canvas.RankOf(verdicts[i][k].cost),
                                    verdicts[i][k].shapes_block};
    }
    const Sheet& sheet = map.sheets[i];
    ForEachRun(sheet, [&](Cell first, int length, uint32_t kind) {
      const Stroke stroke = strokes[kind];
      if (stroke.rank != 0) {
        cover.WholeCells(sheet, first, length,
                         [&](CellRect rect) { canvas.Raise(rect, stroke.rank); });
      }
      if (stroke.shapes_block) {
        cover.CollisionShapes(sheet, first, length, kind,
                              [&](CellRect rect) { canvas.Raise(rect, blocked); });
      }
    });
  }
  FLOWNAV_RETURN_IF_ERROR(cover.status());
  return std::move(canvas).MoveTo(profile);
}

absl::StatusOr<TileClasses> PaintClasses(const MapDescription& map, const Census& census,
                                         const GridGeometry& grid) {
  TileClasses classes = {.columns = grid.columns};
  classes.cells.resize(static_cast<size_t>(grid.columns) * grid.rows);
  std::map<std::string, uint32_t> numbers = {{"", 0}};
  std::vector<uint32_t> number_of_kind(map.kinds.size());
  TileCover cover(map, grid);
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    for (const KindCount& count : census[i]) {
      const auto [entry, is_new] =
          numbers.try_emplace(ClassNameOf(map.kinds[count.kind].traits, map.info), numbers.size());
      if (is_new) classes.names.push_back(entry->first);
      number_of_kind[count.kind] = entry->second;
    }
    ForEachRun(map.sheets[i], [&](Cell first, int length, uint32_t kind) {
      if (number_of_kind[kind] == 0) return;
      cover.WholeCells(map.sheets[i], first, length, [&](CellRect rect) {
        for (int y = rect.y; y < rect.y + rect.rows; ++y) {
          std::fill_n(&classes.cells[y * grid.columns + rect.x], rect.columns,
                      number_of_kind[kind]);
        }
      });
    });
  }
  FLOWNAV_RETURN_IF_ERROR(cover.status());
  return classes;
}

}  // namespace flownav::formats
