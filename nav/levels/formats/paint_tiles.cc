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
// half the room of a float. Rank 0 is the cost of 1, which gives way to any other. Above all costs
// comes a block that is see-through, and above that one that is opaque.
class CostCanvas {
 public:
  using Rank = uint16_t;

  // `costs` is by rank: 1, and then rising up to kImpassable.
  CostCanvas(const GridGeometry& grid, std::vector<float> costs, bool starts_blocked)
      : grid_(grid),
        costs_(std::move(costs)),
        see_through_(costs_.size() - 1),
        opaque_(costs_.size()),
        background_(starts_blocked ? opaque_ : 0),
        bands_((grid.rows + kChunkSide - 1) / kChunkSide) {
    costs_.push_back(kImpassable);
  }

  Rank RankOf(float cost, bool opaque) const {
    if (cost == 1) return 0;
    if (cost == kImpassable && opaque) return opaque_;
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

  void MakeSeeThrough(CellRect rect) {
    for (int y = rect.y; y < rect.y + rect.rows; ++y) {
      std::replace(Row(y) + rect.x, Row(y) + rect.x + rect.columns, opaque_, see_through_);
    }
  }

  // Returns whether any cell is open.
  absl::StatusOr<bool> MoveTo(GridProfile& profile) && {
    bool any_open = false;
    std::vector<float> costs;
    for (size_t i = 0; i < bands_.size(); ++i) {
      const std::vector<Rank> band = std::move(bands_[i]);
      const CellRect rect = RectOf(i);
      if (band.empty()) {
        any_open |= background_ != opaque_;
        if (background_ == opaque_) FLOWNAV_RETURN_IF_ERROR(profile.BlockRect(rect));
        continue;
      }
      any_open = any_open || *std::min_element(band.begin(), band.end()) < see_through_;
      costs.resize(band.size());
      std::transform(band.begin(), band.end(), costs.begin(), [&](Rank r) { return costs_[r]; });
      FLOWNAV_RETURN_IF_ERROR(profile.WriteCells(rect, costs));
      if (std::count(band.begin(), band.end(), see_through_) == 0) continue;
      const Edit marks = MarksOf(band, rect);
      FLOWNAV_RETURN_IF_ERROR(profile.Apply({&marks, 1}));
    }
    return any_open;
  }

 private:
  PaintRuns MarksOf(const std::vector<Rank>& band, CellRect rect) const {
    PaintRuns marks = {.rect = rect};
    for (const Rank rank : band) {
      const bool marked = rank == see_through_;
      if (marks.runs.empty() || marks.runs.back().paint.see_through != marked) {
        marks.runs.push_back({0, {.see_through = marked}});
      }
      ++marks.runs.back().length;
    }
    return marks;
  }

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
  Rank see_through_;
  Rank opaque_;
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
  if (costs.size() + 1 >= kMaxValues) {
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
    CostCanvas::Rank shapes_rank = 0;
  };
  std::vector<Stroke> strokes(map.kinds.size());
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    for (size_t k = 0; k < census[i].size(); ++k) {
      const Verdict& verdict = verdicts[i][k];
      const bool opaque = verdict.clarity.blocks_sight;
      strokes[census[i][k].kind] = {canvas.RankOf(verdict.cost, opaque),
                                    canvas.RankOf(verdict.shapes_block ? kImpassable : 1, opaque)};
    }
    const Sheet& sheet = map.sheets[i];
    ForEachRun(sheet, [&](Cell first, int length, uint32_t kind) {
      const Stroke stroke = strokes[kind];
      if (stroke.rank != 0) {
        cover.WholeCells(sheet, first, length,
                         [&](CellRect rect) { canvas.Raise(rect, stroke.rank); });
      }
      if (stroke.shapes_rank != 0) {
        cover.CollisionShapes(sheet, first, length, kind,
                              [&](CellRect rect) { canvas.Raise(rect, stroke.shapes_rank); });
      }
    });
  }
  // One collision layer often covers walls and water alike, and only the art tells them apart.
  for (size_t i = 0; i < map.sheets.size(); ++i) {
    std::set<uint32_t> clearing;
    for (size_t k = 0; k < census[i].size(); ++k) {
      const Verdict& verdict = verdicts[i][k];
      if (verdict.clarity.by_rule && verdict.cost != kImpassable && !verdict.shapes_block) {
        clearing.insert(census[i][k].kind);
      }
    }
    if (clearing.empty()) continue;
    ForEachRun(map.sheets[i], [&](Cell first, int length, uint32_t kind) {
      if (!clearing.contains(kind)) return;
      cover.WholeCells(map.sheets[i], first, length,
                       [&](CellRect rect) { canvas.MakeSeeThrough(rect); });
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
